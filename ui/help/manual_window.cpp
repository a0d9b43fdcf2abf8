#include "ui/help/manual_window.h"

#include "ui/help/manual_page.h"
#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QShortcut>

namespace cupel::ui {
namespace {

const QUrl firstPage("qrc:/manual/README.md");

QString markdownAt(const QUrl& page)
{
    QFile file(':' + page.path());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent)
    : QWidget(parent, Qt::Window), m_search(searchField("manualSearch", tr("Search the manual"))),
      m_nothing(plainLabel(tr("No page has all those words."), Tone::Muted)), m_pages(new QListWidget),
      m_page(new ManualPage)
{
    setObjectName("manual");
    setWindowTitle(tr("Cupel's manual"));
    resize(QSize(1060, 800).boundedTo(screen()->availableSize() - QSize(40, 60)));
    m_pages->setObjectName("manualPages");
    m_pages->setAccessibleName(tr("Pages"));
    m_pages->setSpacing(2);
    const auto addPage = [this](const QString& title, const QUrl& page) {
        (new QListWidgetItem(title, m_pages))->setData(Qt::UserRole, page);
    };
    addPage(tr("About Cupel"), firstPage);
    // The README's table gives the pages their order.
    const QRegularExpression row(R"(^\| \[(.+?)\]\((.+?)\))", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : row.globalMatch(markdownAt(firstPage)))
        addPage(match.captured(1), firstPage.resolved(match.captured(2)));

    auto* side = new QVBoxLayout;
    side->addWidget(m_search);
    side->addWidget(m_nothing);
    m_nothing->hide();
    side->addWidget(m_pages);
    m_search->setFixedWidth(230);
    m_pages->setFixedWidth(230);
    auto* across = new QHBoxLayout(this);
    across->addLayout(side);
    across->addWidget(m_page, 1);

    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item && m_page->source().path() != item->data(Qt::UserRole).toUrl().path()) {
            m_page->setSource(item->data(Qt::UserRole).toUrl());
            findNext();
        }
    });
    connect(m_page, &ManualPage::sourceChanged, this, [this](const QUrl& page) {
        for (int index = 0; index < m_pages->count(); ++index)
            if (m_pages->item(index)->data(Qt::UserRole).toUrl().path() == page.path())
                m_pages->setCurrentRow(index);
    });
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::listPagesWith);
    connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    new QShortcut(QKeySequence::Find, this, [this] { m_search->setFocus(); });
    new QShortcut(QKeySequence::Back, this, [this] { m_page->backward(); });
    new QShortcut(QKeySequence::Cancel, this, [this] { close(); });
    m_pages->setCurrentRow(1);
}

void ManualWindow::showPage(const QString& name)
{
    m_search->clear();
    m_page->setSource(firstPage.resolved("docs/" + name));
}

void ManualWindow::listPagesWith(const QString& text)
{
    const QStringList words = text.split(' ', Qt::SkipEmptyParts);
    QListWidgetItem* best = nullptr;
    qsizetype most = 0;
    for (int index = 0; index < m_pages->count(); ++index) {
        QListWidgetItem* item = m_pages->item(index);
        const QString page = markdownAt(item->data(Qt::UserRole).toUrl());
        qsizetype rarest = page.size();
        for (const QString& word : words)
            rarest = std::min(rarest, page.count(word, Qt::CaseInsensitive));
        item->setHidden(rarest == 0);
        // The pages of tasks come before those for look-up. The first page only lists them.
        constexpr qsizetype enough = 3;
        if (const qsizetype fit = index == 0 ? std::min<qsizetype>(rarest, 1) : 2 * std::min(rarest, enough);
            fit > most) {
            most = fit;
            best = item;
        }
    }
    m_nothing->setVisible(best == nullptr);
    if (best && !words.isEmpty())
        m_pages->setCurrentItem(best);
    m_page->moveCursor(QTextCursor::Start);
    findNext();
}

void ManualWindow::findNext()
{
    const QString text = m_search->text().trimmed();
    m_page->findNext(m_page->toPlainText().contains(text, Qt::CaseInsensitive) ? text : text.section(' ', 0, 0));
}

void showManual(QWidget* parent, const QString& page)
{
    auto* manual = parent->findChild<ManualWindow*>(QString(), Qt::FindDirectChildrenOnly);
    manual = manual ? manual : new ManualWindow(parent);
    manual->showPage(page);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

QString manualPageOfDialog(const QString& objectName)
{
    for (const auto& [dialogs, page] : std::initializer_list<std::pair<QString, const char*>>{
             {"newProject", "first-project.md"},
             {"addFiles vendor delivery", "adding-files.md"},
             {"step spellings filter", "next-steps.md"},
             {"column removeColumn mapTo mapping split history", "mapping.md"},
             {"longForm", "layouts.md"},
             {"decision reconcile", "settling.md"},
             {"quality roles", "qc.md"},
             {"summary", "looking.md"},
             {"rule query", "sql.md"},
             {"flow find", "tracing.md"},
             {"release", "releasing.md"},
             {"export output vocabulary", "outputs.md"},
             {"publish", "publish.md"},
             {"tables dataset", "rules.md"},
             {"overview", "next-file.md"}})
        if (dialogs.split(' ').contains(QString(objectName).remove("Dialog")))
            return page;
    return "window.md";
}

} // namespace cupel::ui
