// Takes the place of Abseil's log_message.cc, whose sinks, time zones and stack traces would add a
// tenth to a Flex library. A message goes to logcat or to stderr, and a fatal one then aborts.
#include "absl/log/internal/log_message.h"

#include <cstdio>
#include <cstdlib>
#include <ostream>
#include <string>

#ifdef __ANDROID__
#include <android/log.h>
#endif

namespace absl::log_internal {

struct LogMessage::LogMessageData final : std::streambuf {
  int_type overflow(int_type letter) override {
    text += traits_type::to_char_type(letter);
    return 0;
  }

  absl::string_view file;
  int line;
  LogSeverity severity;
  std::string text;
  std::ostream stream{this};
};

LogMessage::LogMessage(absl::string_view file, int line, LogSeverity severity)
    : data_(new LogMessageData) {
  AtLocation(file, line).data_->severity = severity;
}
LogMessage::LogMessage(const char* file, int line, LogSeverity severity)
    : LogMessage(absl::string_view(file), line, severity) {}
LogMessage::LogMessage(const char* file, int line, InfoTag)
    : LogMessage(file, line, LogSeverity::kInfo) {}
LogMessage::LogMessage(const char* file, int line, WarningTag)
    : LogMessage(file, line, LogSeverity::kWarning) {}
LogMessage::LogMessage(const char* file, int line, ErrorTag)
    : LogMessage(file, line, LogSeverity::kError) {}
LogMessage::~LogMessage() = default;

void LogMessage::Flush() {
  const LogMessageData& message = *data_;
  const int file_size = message.file.size();
#ifdef __ANDROID__
  __android_log_print(ANDROID_LOG_INFO + static_cast<int>(message.severity), "tflite", "%.*s:%d %s",
                      file_size, message.file.data(), message.line, message.text.c_str());
#else
  fprintf(stderr, "%s: %.*s:%d %s\n", LogSeverityName(message.severity), file_size,
          message.file.data(), message.line, message.text.c_str());
#endif
  if (message.severity == LogSeverity::kFatal) abort();
}

LogMessage& LogMessage::AtLocation(absl::string_view file, int line) {
  data_->file = file;
  data_->line = line;
  return *this;
}
LogMessage& LogMessage::WithVerbosity(int) { return *this; }

LogMessage::OstreamView::OstreamView(LogMessageData& message) : data_(message) {}
LogMessage::OstreamView::~OstreamView() = default;
std::ostream& LogMessage::OstreamView::stream() { return data_.stream; }

template <LogMessage::StringType>
void LogMessage::CopyToEncodedBuffer(absl::string_view text) {
  data_->text += text;
}
template <LogMessage::StringType>
void LogMessage::CopyToEncodedBuffer(char letter, size_t count) {
  data_->text.append(count, letter);
}
template void LogMessage::CopyToEncodedBuffer<LogMessage::StringType::kLiteral>(absl::string_view);
template void LogMessage::CopyToEncodedBuffer<LogMessage::StringType::kNotLiteral>(
    absl::string_view);
template void LogMessage::CopyToEncodedBuffer<LogMessage::StringType::kNotLiteral>(char, size_t);

LogMessage& LogMessage::operator<<(absl::string_view text) {
  data_->text += text;
  return *this;
}
LogMessage& LogMessage::operator<<(const std::string& text) {
  return *this << absl::string_view(text);
}
LogMessage& LogMessage::operator<<(std::ostream& (*manipulator)(std::ostream&)) {
  data_->stream << manipulator;
  return *this;
}
LogMessage& LogMessage::operator<<(std::ios_base& (*manipulator)(std::ios_base&)) {
  data_->stream << manipulator;
  return *this;
}

template LogMessage& LogMessage::operator<<(const bool&);
template LogMessage& LogMessage::operator<<(const char&);
template LogMessage& LogMessage::operator<<(const signed char&);
template LogMessage& LogMessage::operator<<(const unsigned char&);
template LogMessage& LogMessage::operator<<(const short&);
template LogMessage& LogMessage::operator<<(const unsigned short&);
template LogMessage& LogMessage::operator<<(const int&);
template LogMessage& LogMessage::operator<<(const unsigned int&);
template LogMessage& LogMessage::operator<<(const long&);
template LogMessage& LogMessage::operator<<(const unsigned long&);
template LogMessage& LogMessage::operator<<(const long long&);
template LogMessage& LogMessage::operator<<(const unsigned long long&);
template LogMessage& LogMessage::operator<<(const float&);
template LogMessage& LogMessage::operator<<(const double&);
template LogMessage& LogMessage::operator<<(void* const&);
template LogMessage& LogMessage::operator<<(const void* const&);

LogMessageFatal::LogMessageFatal(const char* file, int line)
    : LogMessage(file, line, LogSeverity::kFatal) {}
LogMessageFatal::LogMessageFatal(const char* file, int line, const char* condition)
    : LogMessageFatal(file, line) {
  *this << "Check failed: " << absl::string_view(condition) << " ";
}
LogMessageFatal::~LogMessageFatal() { abort(); }

LogMessageQuietlyFatal::LogMessageQuietlyFatal(const char* file, int line)
    : LogMessage(file, line, LogSeverity::kFatal) {}
LogMessageQuietlyFatal::LogMessageQuietlyFatal(const char* file, int line, const char* condition)
    : LogMessageQuietlyFatal(file, line) {
  *this << "Check failed: " << absl::string_view(condition) << " ";
}
LogMessageQuietlyFatal::~LogMessageQuietlyFatal() { abort(); }

}  // namespace absl::log_internal
