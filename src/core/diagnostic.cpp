#include <tileloom/core/result.hpp>

namespace tileloom {

std::string to_string(const Diagnostic& diagnostic) {
    const SourceLocation& where = diagnostic.where;
    std::string text = where.file;
    if (where.line != 0) text += ':' + std::to_string(where.line);
    if (where.line != 0 && where.column != 0) text += ':' + std::to_string(where.column);
    if (!text.empty()) text += ": ";
    text += diagnostic.severity == Severity::error ? "error: " : "warning: ";
    text += diagnostic.message;
    for (const std::string& detail : diagnostic.details) text += "\n  " + detail;
    if (!diagnostic.hint.empty()) text += "\n  hint: " + diagnostic.hint;
    return text;
}

Error::Error(ErrorCode error_code, std::string cause, std::string remedy, SourceLocation place)
    : Diagnostic{std::move(place), std::move(cause), std::move(remedy)}, code(error_code) {}

Error::Error(const Error& other) = default;
Error::Error(Error&& other) noexcept = default;
Error& Error::operator=(const Error& other) = default;
Error& Error::operator=(Error&& other) noexcept = default;
Error::~Error() = default;

}  // namespace tileloom
