// Parses the defaults in op definitions, such as `i: -1` and `list { s: ['a', 'b'] }`.
// Tensors and functions are left out: no op that we can build has such a default.
#include "attr_value_text.h"

#include <sstream>

#include "tensorflow/core/lib/strings/proto_text_util.h"

namespace tensorflow {
namespace {

class AttrParser {
 public:
  explicit AttrParser(const std::string& text) : scanner_(text) {}

  bool Parse(AttrValue* value) {
    const bool parsed = Take("list") ? Take("{") && List(value->mutable_list()) && Take("}")
                                     : Single(Field(), value);
    scanner_.AnySpace();
    return parsed && scanner_.empty();
  }

 private:
  bool Take(absl::string_view literal) {
    scanner_.AnySpace();
    if (scanner_.Peek() != literal[0]) return false;
    return scanner_.OneLiteral(literal).GetResult();
  }

  absl::string_view Word() {
    absl::string_view word;
    scanner_.AnySpace().RestartCapture().Many(strings::Scanner::LETTER_DIGIT_UNDERSCORE);
    scanner_.GetResult(nullptr, &word);
    return word;
  }

  absl::string_view Field() {
    const absl::string_view name = Word();
    Take(":");
    scanner_.AnySpace();
    return name;
  }

  bool Single(absl::string_view field, AttrValue* value) {
    scanner_.AnySpace();
    if (field == "s")
      return strings::ProtoParseStringLiteralFromScanner(&scanner_, value->mutable_s());
    if (field == "shape") return Shape(value->mutable_shape());
    int64_t integer;
    float real;
    bool truth;
    DataType type;
    if (field == "i" && strings::ProtoParseNumericFromScanner(&scanner_, &integer)) {
      value->set_i(integer);
    } else if (field == "f" && Real(&real)) {
      value->set_f(real);
    } else if (field == "b" && strings::ProtoParseBoolFromScanner(&scanner_, &truth)) {
      value->set_b(truth);
    } else if (field == "type" && DataType_Parse(std::string(Word()), &type)) {
      value->set_type(type);
    }
    return value->value_case() != AttrValue::VALUE_NOT_SET;
  }

  // Abseil's parser would add 15 KB of tables to each library, and strtof follows the app's locale.
  bool Real(float* real) {
    absl::string_view text;
    scanner_.RestartCapture().Many(strings::Scanner::LETTER_DIGIT_DOT_PLUS_MINUS);
    if (!scanner_.GetResult(nullptr, &text)) return false;
    std::istringstream stream{std::string(text)};
    return static_cast<bool>(stream >> *real);
  }

  bool List(AttrValue::ListValue* list) {
    const absl::string_view field = Field();
    if (!Take("[")) return false;
    do {
      AttrValue item;
      if (!Single(field, &item)) return false;
      if (item.has_s()) list->add_s(item.s());
      if (item.has_i()) list->add_i(item.i());
      if (item.has_f()) list->add_f(item.f());
      if (item.has_b()) list->add_b(item.b());
      if (item.has_type()) list->add_type(item.type());
      if (item.has_shape()) *list->add_shape() = item.shape();
    } while (Take(","));
    return Take("]");
  }

  bool Shape(TensorShapeProto* shape) {
    if (!Take("{")) return false;
    while (!Take("}")) {
      const absl::string_view field = Field();
      AttrValue item;
      if (field == "unknown_rank" && Single("b", &item)) {
        shape->set_unknown_rank(item.b());
      } else if (field == "dim" && Take("{") && Field() == "size" && Single("i", &item) &&
                 Take("}")) {
        shape->add_dim()->set_size(item.i());
      } else {
        return false;
      }
    }
    return true;
  }

  strings::Scanner scanner_;
};

}  // namespace

bool ProtoParseFromString(const std::string& text, AttrValue* value) {
  value->Clear();
  return AttrParser(text).Parse(value);
}

}  // namespace tensorflow
