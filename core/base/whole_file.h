#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <QString>

// Whole files, no larger than a project may be.
namespace banditlab {

/// The message names the file and the cause.
class WriteError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Returns UTF-8. Throws InputError.
std::string readTextFile(const QString& path);

/// It changes whenever the file is written. Empty if there is no such file.
QString fileStamp(const QString& path);

/// The file is replaced whole or not at all, and is on the disk when this returns. Throws WriteError.
void writeFile(const QString& path, std::string_view bytes);

} // namespace banditlab
