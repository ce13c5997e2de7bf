#pragma once

#include <stdexcept>
#include <string>

namespace banditlab {

/// Something the user gave us is wrong. The message reads "place: cause", and is fit to show as it is.
class InputError : public std::runtime_error {
public:
    InputError(const std::string& place, const std::string& cause)
        : std::runtime_error(place.empty() ? cause : place + ": " + cause), cause_(cause) {}

    /// For a form, where the place is the control that the user has just touched.
    const char* cause() const { return cause_.what(); }

private:
    std::runtime_error cause_; // a string that copies without throwing
};

} // namespace banditlab
