#include "ui/help/manual_window.h"

#include "ui/help/manual_page.h"
#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QFile>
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
      m_pages(new QListWidget), m_page(new ManualPage)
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
    side->addWidget(m_pages);
    m_search->setFixedWidth(230);
    m_pages->setFixedWidth(230);
    auto* across = new QHBoxLayout(this);
    across->addLayout(side);
    across->addWidget(m_page, 1);

    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item && m_page->source().path() != item->data(Qt::UserRole).toUrl().path()) {
            m_page->setSource(item->data(Qt::UserRole).toUrl());
            m_page->findNext(m_search->text());
        }
    });
    connect(m_page, &ManualPage::sourceChanged, this, [this](const QUrl& page) {
        for (int index = 0; index < m_pages->count(); ++index)
            if (m_pages->item(index)->data(Qt::UserRole).toUrl().path() == page.path())
                m_pages->setCurrentRow(index);
    });
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::listPagesWith);
    connect(m_search, &QLineEdit::returnPressed, this, [this] { m_page->findNext(m_search->text()); });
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
    QListWidgetItem* first = nullptr;
    for (int index = 0; index < m_pages->count(); ++index) {
        QListWidgetItem* item = m_pages->item(index);
        item->setHidden(!markdownAt(item->data(Qt::UserRole).toUrl()).contains(text, Qt::CaseInsensitive));
        if (!first && !item->isHidden())
            first = item;
    }
    if (first && m_pages->currentItem()->isHidden())
        m_pages->setCurrentItem(first);
    m_page->moveCursor(QTextCursor::Start);
    m_page->findNext(text);
}

} // namespace cupel::ui
