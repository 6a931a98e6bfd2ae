#include "ui/widgets/person_card.h"

#include "core/activity/person_profile.h"
#include "core/settings/selecting.h"
#include "ui/person_actions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/sparkline.h"

#include <QGridLayout>
#include <QToolButton>

#include <format>

namespace contactscope {
namespace {

std::pair<std::string, std::vector<double>>
profileOf(const ContactNetwork& network, const std::string& label, const Progress& progress)
{
    const std::optional<PersonId> person = network.people().find(label);
    if (!person) {
        return {"No contact in this selection.", {}};
    }
    const PersonProfile profile(network, *person, 80, progress);
    std::vector<std::string> attributes;
    for (const Attribute& attribute : network.people().attributes | std::views::take(3)) {
        attributes.push_back(shortened(attribute.textOf(*person)));
    }
    const auto days = static_cast<double>(profile.days);
    const std::string daily =
        network.recording().hasRegularStep()
            ? describeNumber(profile.minutes / days, 3) + " min"
            : describeNumber(static_cast<double>(profile.encounters) / days, 3) + " encounters";
    return {std::format("{}{}{} a day\n{} on {}", join(attributes, " · "),
                        attributes.empty() ? "" : "\n", daily, counted(profile.partners, "partner"),
                        counted(profile.days, "day")),
            profile.activity};
}

} // namespace

PersonCard::PersonCard(Workspace& workspace)
    : m_workspace(workspace), m_name(headingLabel({})), m_text(plainLabel({}, "personFacts")),
      m_sparkline(new QWidget), m_runner(workspace.jobs())
{
    setObjectName("personCard");
    setFrameShape(QFrame::StyledPanel);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_name->setMinimumWidth(40);
    m_text->setMinimumWidth(40);
    m_sparkline->setFixedHeight(22);
    QToolButton* const close = makeCloseButton(tr("Unmark"));
    connect(close, &QToolButton::clicked, this, [&workspace] { workspace.markPerson({}); });
    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins(6, 2, 6, 6);
    grid->setSpacing(3);
    grid->addWidget(m_name, 0, 0, 1, 2);
    grid->addWidget(close, 0, 1, Qt::AlignRight);
    grid->addWidget(m_text, 1, 0, 1, 2);
    grid->addWidget(m_sparkline, 2, 0, 1, 2);
    int place = 0;
    for (const PersonAction& action : personActions()) {
        QPushButton* const button = makeButton(action.text, action.name, [&workspace, &action] {
            action.apply(workspace, std::string(workspace.markedPerson()));
        });
        button->setMinimumWidth(40);
        grid->addWidget(button, 3 + place / 2, place % 2);
        ++place;
    }
    connect(&workspace, &Workspace::personMarked, this, &PersonCard::follow);
    connect(&workspace, &Workspace::changed, this, &PersonCard::follow);
    hide();
}

void PersonCard::follow()
{
    const NetworkPtr whole = m_workspace.leadingNetwork();
    const std::string& label = m_workspace.markedPerson();
    const SelectionSettings& selection = m_workspace.settings().selection;
    setVisible(whole && !label.empty());
    if (const std::tuple wanted{label, whole.get(), selection};
        std::exchange(m_shown, wanted) == wanted || isHidden()) {
        return;
    }
    m_name->setText(toQString(printable(label)));
    m_runner.start(
        [=](const Progress& progress) {
            return profileOf(*selectedFrom(whole, selection, progress), label, progress);
        },
        [this](const auto& profile) {
            m_text->setText(toQString(profile.first));
            m_activity = profile.second;
            update();
        },
        // The page meets the same fault, and shows it.
        [this](const std::exception_ptr&) {
            m_text->clear();
            m_activity.clear();
            update();
        });
}

void PersonCard::paintEvent(QPaintEvent* event)
{
    QFrame::paintEvent(event);
    QPainter painter(this);
    paintSparkline(painter, m_sparkline->geometry(), m_activity,
                   [this](std::size_t) { return themeOf(*this).colour(0); });
}

} // namespace contactscope
