#pragma once

namespace contactscope {

/// Names the application, for its settings, and applies the theme that was last chosen.
void setUpApplication();

[[nodiscard]] bool darkThemeIsOn();
void setDarkTheme(bool dark);

} // namespace contactscope
