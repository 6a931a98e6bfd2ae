#pragma once

#include "core/time/duration.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace contactscope {

/// Settings by key, as the user would type them. Flags, forms and projects all hold this form.
using ParamValues = std::map<std::string, std::string>;

enum class ParamKind {
    /// The δ that all pages share: a duration, or min, avg or max.
    Delta,
    /// A length of time.
    Span,
    Integer,
    Real,
    Choice,
    Flag,
    Text,
    File,
    Person,
    /// Text that a program writes. It has no field in a form.
    Stored
};

/// One declaration gives a setting's flag, form field, help and checks.
struct ParamSpec {
    std::string key;
    std::string label;
    std::string help;
    ParamKind kind = ParamKind::Text;
    /// Empty means automatic, or none; `unset` says which.
    std::string initial{};
    std::string unset = "auto";
    /// Bounds of a number, or of a duration in seconds.
    double least = 0;
    double most = 1e18;
    std::vector<std::string> choices{};
    /// If these differ, the field also has a slider between them.
    std::pair<double, double> slider{};

    /// Throws UsageError, naming the key and what is allowed, unless `text` is valid.
    void check(const std::string& text) const;

    /// The getters check too, and give nothing for a setting that is unset.
    [[nodiscard]] std::string text(const ParamValues& values) const;
    [[nodiscard]] std::optional<std::size_t> integer(const ParamValues& values) const;
    [[nodiscard]] std::optional<double> real(const ParamValues& values) const;
    [[nodiscard]] std::optional<Duration> duration(const ParamValues& values) const;
    [[nodiscard]] bool flag(const ParamValues& values) const { return text(values) == "true"; }
};

using ParamSpecs = std::vector<ParamSpec>;

/// Just the settings in `specs`, with defaults filled in.
[[nodiscard]] ParamValues resolveParams(const ParamSpecs& specs, const ParamValues& values);

} // namespace contactscope
