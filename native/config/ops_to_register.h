// Lets a file register only the ops and kernels that FORGE_SELECTED names on its own command line:
// "Op" for an op's definition, "Op Class" for a kernel, or "*" for everything.
#pragma once

#include <initializer_list>
#include <string_view>

namespace forge {

constexpr bool IsSelected(std::initializer_list<std::string_view> selected, std::string_view op,
                          std::string_view kernel = {}) {
  const size_t size = op.size() + (kernel.empty() ? 0 : 1 + kernel.size());
  for (std::string_view entry : selected) {
    if (entry == "*") return true;
    if (entry.size() == size && entry.substr(0, op.size()) == op &&
        (kernel.empty() || entry[op.size()] == ' ') &&
        entry.substr(size - kernel.size()) == kernel) {
      return true;
    }
  }
  return false;
}

// One registration, as the index script finds it in an object file.
struct Marker {
  constexpr Marker(std::initializer_list<std::string_view> fields) {
    size_t end = 0;
    for (std::string_view field : fields) {
      for (char letter : field) text[end++] = letter;
      text[end++] = '\n';
    }
  }
  char text[1024] = {};
};

}  // namespace forge

#define FORGE_KEEP_KERNEL(op, kernel) ::forge::IsSelected({FORGE_SELECTED}, op, kernel)
#define SHOULD_REGISTER_OP(op) ::forge::IsSelected({FORGE_SELECTED}, op)
#define SHOULD_REGISTER_OP_KERNEL(kernel) false
#define SHOULD_REGISTER_OP_GRADIENT false

#ifdef FORGE_INDEX
#define FORGE_MARK_KERNEL(op, builder, kernel)                   \
  __attribute__((used)) static constexpr ::forge::Marker marker( \
      {"forge:kernel", op, builder, kernel});
#define FORGE_MARK_OP(id, op) \
  __attribute__((used)) static constexpr ::forge::Marker marker##id({"forge:op", op});
#else
#define FORGE_MARK_KERNEL(op, builder, kernel)
#define FORGE_MARK_OP(id, op)
#endif
