#pragma once

#include "core/base/progress.h"

#include <string>

namespace contactscope {

/// From now on, Ctrl-C and SIGTERM cancel at the next checkpoint, so that no half-written file is
/// left behind. A second signal ends the process at once.
void catchInterrupts();

/// Shows a percentage on standard error, if that is a terminal and the work takes a while.
[[nodiscard]] Progress terminalProgress();

void printOut(const std::string& text);

/// One line on standard error.
void printNote(const std::string& kind, const std::string& text);

/// Starts Qt's graphics without a display. It costs time, so only figures ask for it.
void startGraphics();

} // namespace contactscope
