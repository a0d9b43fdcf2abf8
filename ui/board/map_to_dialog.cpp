#include "ui/board/map_to_dialog.h"

#include "core/base/text.h"
#include "core/commands/bulk_edits.h"
#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLineEdit>

namespace cupel::ui {
namespace {

/// Other choices are the index of a column.
enum { NewColumn = -1, Ignore = -2, Nothing = -3 };

} // namespace

MapToDialog::MapToDialog(Session& session, Picked attributes, QWidget* parent)
    : QDialog(parent), m_session(session), m_attributes(std::move(attributes)),
      m_search(searchField("mapToSearch", tr("Search the canonical columns"))), m_choices(new QListWidget),
      m_keepsOthers(new QCheckBox(tr("&Keep its other columns too"))), m_outcome(paragraph())
{
    setObjectName("mapToDialog");
    setWindowTitle(tr("Map to…"));
    m_outcome->setObjectName("outcome");
    m_outcome->setMinimumHeight(fontMetrics().height() * 4);
    m_choices->setAccessibleName(tr("Canonical columns"));
    const std::vector<BoardEntry>& entries = m_attributes.entries;
    auto* column = new QVBoxLayout(this);
    column->addWidget(paragraph(
        entries.size() == 1
            ? tr("Map %1 of %2 to:").arg(inQuotes(entries.front().spellings.front()), entries.front().ref.vendor)
            : tr("Map %1 attributes to:").arg(entries.size())));
    column->addWidget(m_search);
    column->addWidget(m_choices, 1);
    column->addWidget(m_keepsOthers);
    column->addWidget(m_outcome);
    column->addWidget(dialogButtons(this, tr("Map")));
    m_keepsOthers->setVisible(std::ranges::count(entries, MappingState::Mapped, &BoardEntry::state) > 0);
    resize(420, 440);

    m_search->installEventFilter(this);
    connect(m_search, &QLineEdit::textChanged, this, &MapToDialog::fill);
    connect(m_choices, &QListWidget::currentRowChanged, this, &MapToDialog::preview);
    connect(m_choices, &QListWidget::itemDoubleClicked, this, &MapToDialog::accept);
    connect(m_keepsOthers, &QCheckBox::toggled, this, &MapToDialog::preview);
    fill();
    m_search->setFocus();
}

void MapToDialog::fill()
{
    m_choices->clear();
    const QString search = foldName(m_search->text());
    const auto add = [this](const QIcon& icon, const QString& text, int which) {
        (new QListWidgetItem(icon, text, m_choices))->setData(Qt::UserRole, which);
    };
    const std::vector<const CanonicalColumn*>& columns = m_attributes.projectView->silver().columns;
    // The closest first: the name itself, names that start so, then any other mention.
    std::multimap<int, int> ranked;
    for (int index = 0; index < std::ssize(columns); ++index) {
        const QString name = foldName(columns[index]->name);
        if (foldName(columns[index]->name + '|' + columns[index]->synonyms + '|' + columns[index]->description)
                .contains(search))
            ranked.emplace(name == search ? 0 : name.startsWith(search) ? 1 : name.contains(search) ? 2 : 3, index);
    }
    int place = -100;
    for (const Candidate& candidate : search.isEmpty() ? candidates() : std::vector<Candidate>()) {
        const int index = m_attributes.projectView->silver().columnIndex(candidate.columnId);
        if (std::erase_if(ranked, [&](const auto& match) { return match.second == index; }) > 0)
            ranked.emplace(place++, index);
    }
    for (const auto& match : ranked)
        add(match.first < 0 ? iconOf("check", Tone::Accent)
                            : iconOf(columns[match.second]->isKey ? "key" : "table", Tone::Muted),
            columns[match.second]->name, match.second);
    add(iconOf("add", Tone::Accent), tr("New column"), NewColumn);
    add(iconOf("ignore", Tone::Accent), tr("Ignore"), Ignore);
    const bool wantsIgnore = ranked.empty() && !search.isEmpty() && foldName(tr("Ignore")).startsWith(search);
    m_choices->setCurrentRow(wantsIgnore ? 1 : 0);
}

std::vector<Candidate> MapToDialog::candidates() const
{
    if (!m_session.advice() || m_attributes.entries.size() > 1)
        return {};
    const std::span<const Candidate> all = m_session.advice()->candidatesFor(m_attributes.entries.front());
    return {all.begin(), all.begin() + std::min<int64_t>(3, std::ssize(all))};
}

int MapToDialog::choice() const
{
    return m_choices->currentItem() ? m_choices->currentItem()->data(Qt::UserRole).toInt() : Nothing;
}

MapMode MapToDialog::mode() const
{
    return m_keepsOthers->isChecked() ? MapMode::Also : MapMode::Instead;
}

void MapToDialog::preview()
{
    m_whatIf.drop();
    setTone(m_outcome, Tone::Muted);
    m_outcome->setText(choice() == NewColumn ? tr("Makes a column from the attribute's name and type.")
                       : choice() == Ignore  ? tr("Its values stay in bronze, and gold does without them.")
                                             : QString());
    if (m_attributes.entries.size() > 1 && (choice() >= 0 || choice() == Ignore))
        return previewSeveral();
    if (choice() < 0)
        return;
    m_whatIf.start([project = m_session.project(), from = m_attributes.entries.front().ref,
                    id = m_attributes.projectView->silver().columns[choice()]->columnId,
                    how = mode()](Job& job) { return whatIfMapped(*project, from, id, how, job); },
                   [this](const Result<WhatIf>& outcome) {
                       QString text = outcome ? outcome->text : outcome.error().text();
                       for (const Candidate& candidate : candidates())
                           if (candidate.columnId == m_attributes.projectView->silver().columns[choice()]->columnId)
                               text += '\n' + candidate.reason;
                       m_outcome->setText(text);
                       setTone(m_outcome, toneOf(outcome ? outcome->severity : Severity::Fatal));
                   });
}

void MapToDialog::previewSeveral()
{
    const QString id = choice() == Ignore ? QString() : m_attributes.projectView->silver().columns[choice()]->columnId;
    const QString lost =
        describeOverwritten(m_attributes.projectView->snapshot->catalog(), m_attributes.refs(), id, mode());
    if (!lost.isEmpty()) {
        m_outcome->setText(lost);
        setTone(m_outcome, Tone::Warning);
    }
    const Command command = [refs = m_attributes.refs(), id, how = mode()](Edit& edit) {
        return mapAttributes(edit, refs, id, how);
    };
    m_whatIf.start([project = m_session.project(), dataset = m_session.dataset(),
                    command](Job& job) { return whatIfMerged(*project, dataset, command, job); },
                   [this, before = m_outcome->text()](const Result<WhatIf>& outcome) {
                       m_outcome->setText(
                           (before + '\n' + (outcome ? outcome->text : outcome.error().text())).trimmed());
                   });
}

void MapToDialog::accept()
{
    if (choice() == Nothing)
        return;
    if (choice() == NewColumn)
        Q_EMIT newColumnChosen();
    else
        Q_EMIT columnChosen(
            choice() == Ignore ? CanonicalColumn() : *m_attributes.projectView->silver().columns[choice()], mode());
    QDialog::accept();
}

bool MapToDialog::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool movesInList =
        key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    return movesInList && QCoreApplication::sendEvent(m_choices, event);
}

} // namespace cupel::ui
