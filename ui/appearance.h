#pragma once

namespace contactscope {

/// On the GUI thread. Names the application, for its settings, and applies the last chosen theme.
void setUpApplication();

[[nodiscard]] bool darkThemeIsOn();
void setDarkTheme(bool dark);

} // namespace contactscope
