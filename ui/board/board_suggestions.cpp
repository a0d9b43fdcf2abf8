#include "ui/board/board.h"
#include "ui/look/widgets.h"

#include <QMenu>
#include <QToolButton>

// How the board offers suggestions.
namespace cupel::ui {

std::span<const Candidate> Board::candidatesFor(int entry) const
{
    const std::vector<BoardEntry>& entries = m_session.projectView()->entries;
    return m_session.advice() && entry >= 0 && entry < std::ssize(entries)
               ? m_session.advice()->candidatesFor(entries[entry])
               : std::span<const Candidate>();
}

std::vector<Suggestion> Board::confidentSuggestions() const
{
    std::vector<Suggestion> suggestions;
    // Advice on an earlier state may be confident of a column that is taken by now.
    if (!m_session.advice() || m_session.advice()->snapshot->silver != m_session.projectView()->snapshot->silver)
        return suggestions;
    for (const BoardEntry& entry : m_session.projectView()->review.unmapped)
        if (const std::span<const Candidate> candidates = m_session.advice()->candidatesFor(entry);
            !candidates.empty() && candidates.front().isConfident)
            suggestions.push_back({entry.ref, {candidates.front()}});
    return suggestions;
}

void Board::followAdvice()
{
    m_attributes->setAdvice(m_session.advice());
    const int64_t count = std::ssize(confidentSuggestions());
    m_accept->setText(counted(count, tr("Accept %1 suggestion"), tr("Accept %1 suggestions")));
    m_accept->setVisible(count > 0);
    if (count > 0)
        m_createColumns->hide();
}

void Board::acceptSuggestions()
{
    m_session.apply([suggestions = confidentSuggestions()](Edit& edit) { return acceptConfident(edit, suggestions); });
}

void Board::accept(int entry, const Candidate& candidate)
{
    const ProjectViewPtr projectView = m_session.projectView();
    if (const int column = projectView->silver().columnIndex(candidate.columnId); column >= 0)
        map({projectView, {projectView->entries[entry]}}, *projectView->silver().columns[column], MapMode::Instead);
}

void Board::ignoreUnmapped()
{
    if (const ProjectViewPtr projectView = m_session.projectView())
        map({projectView, projectView->review.unmapped}, {}, MapMode::Instead);
}

void Board::addSuggestionActions(QMenu& menu, int entry)
{
    const std::span<const Candidate> candidates = candidatesFor(entry);
    if (candidates.empty())
        return;
    menu.setToolTipsVisible(true);
    for (const Candidate& candidate : candidates.first(std::min<size_t>(3, candidates.size())))
        menu.addAction(tr("Accept %1").arg(withoutMnemonics(candidate.columnName)), this,
                       [this, entry, candidate] { accept(entry, candidate); })
            ->setToolTip(plainToolTip(candidate.reason));
    menu.addAction(tr("Dismiss %1 for good").arg(withoutMnemonics(candidates.front().columnName)), this,
                   [this, from = m_session.projectView()->entries[entry].ref, id = candidates.front().columnId] {
                       m_session.apply([from, id](Edit& edit) {
                           dismiss(edit, from, id);
                           return Status();
                       });
                   });
    menu.addSeparator();
}

} // namespace cupel::ui
