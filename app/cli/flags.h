#pragma once

#include "core/base/params.h"

#include <CLI/App.hpp>

namespace contactscope {

/// One flag for each spec, under a heading in the help. What is given lands in `values`.
void addFlags(CLI::App& command, const ParamSpecs& specs, ParamValues& values,
              const std::string& heading);

} // namespace contactscope
