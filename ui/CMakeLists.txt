contactscope_sources(sources render)
add_library(contactscope_render STATIC ${sources})
target_link_libraries(contactscope_render PUBLIC contactscope_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
target_precompile_headers(contactscope_render PRIVATE ${CONTACTSCOPE_STANDARD_HEADERS} <QPainter>)

contactscope_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} dialogs jobs pages widgets)
add_library(contactscope_ui STATIC ${sources})
set_target_properties(contactscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(contactscope_ui PUBLIC contactscope_render)
target_precompile_headers(contactscope_ui PRIVATE ${CONTACTSCOPE_STANDARD_HEADERS}
    <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QLineEdit> <QMouseEvent> <QPainter>
    <QPushButton>)
