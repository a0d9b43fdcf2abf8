#include "ui/start/start_page.h"

#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QDir>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>

namespace cupel::ui {
namespace {

constexpr const char* recentSetting = "recentProjects";
constexpr int mostRecent = 7;

} // namespace

StartPage::StartPage() : m_recentTitle(caption(tr("Recent projects"))), m_recent(new QListWidget)
{
    setObjectName("startPage");
    auto* logo = new QLabel;
    logo->setPixmap(iconOf("cupel").pixmap(56));
    QLabel* title = plainLabel("Cupel");
    QFont large = title->font();
    large.setPointSizeF(large.pointSizeF() * 2.6);
    large.setWeight(QFont::DemiBold);
    title->setFont(large);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(16);
    heading->addWidget(logo);
    heading->addWidget(title, 1);

    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const char* name, const QIcon& icon, const QString& text, void (StartPage::*signal)()) {
        auto* button = new QPushButton(icon, text);
        button->setObjectName(name);
        button->setMinimumHeight(38);
        connect(button, &QPushButton::clicked, this, signal);
        buttons->addWidget(button);
        return button;
    };
    addButton("newProject", iconOf("add", Tone::OnAccent), tr("New project"), &StartPage::newRequested)
        ->setProperty("primary", true);
    addButton("openProject", iconOf("folder"), tr("Open"), &StartPage::openRequested);
    addButton("tryDemo", iconOf("play"), tr("Soil demo"), &StartPage::demoRequested);
    addButton("tryWaterDemo", iconOf("play"), tr("Water demo"), &StartPage::waterDemoRequested);
    m_recent->setObjectName("recentProjects");
    m_recent->setAccessibleName(tr("Recent projects"));
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setSpacing(2);
    connect(m_recent, &QListWidget::itemActivated, this,
            [this](QListWidgetItem* item) { Q_EMIT recentChosen(item->data(Qt::UserRole).toString()); });

    auto* card = new QWidget;
    card->setFixedWidth(520);
    auto* column = new QVBoxLayout(card);
    column->setSpacing(14);
    column->addLayout(heading);
    column->addWidget(paragraph(
        tr("Turn vendors' files, whatever their columns are called, into one checked table. Every value stays "
           "traceable to the cell it came from."),
        Tone::Muted));
    column->addLayout(buttons);
    column->addWidget(m_recentTitle);
    column->addWidget(m_recent);
    (new QVBoxLayout(this))->addWidget(card, 0, Qt::AlignCenter);
}

void StartPage::remember(const QString& projectPath)
{
    QStringList paths =
        QStringList{QFileInfo(projectPath).absoluteFilePath()} + QSettings().value(recentSetting).toStringList();
    paths.removeDuplicates();
    QSettings().setValue(recentSetting, paths.mid(0, mostRecent));
}

void StartPage::showEvent(QShowEvent* /*event*/)
{
    m_recent->clear();
    for (const QString& path : QSettings().value(recentSetting).toStringList()) {
        const QString text =
            QFileInfo(path).completeBaseName() + "   —   " + QDir::toNativeSeparators(QFileInfo(path).path());
        (new QListWidgetItem(iconOf("file", Tone::Muted), text, m_recent))->setData(Qt::UserRole, path);
    }
    m_recentTitle->setVisible(m_recent->count() > 0);
    m_recent->setVisible(m_recent->count() > 0);
}

} // namespace cupel::ui
