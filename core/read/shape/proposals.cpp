#include "core/read/shape/proposals.h"

#include "core/base/text.h"
#include "core/read/layout/header.h"
#include "core/read/shape/line_guesses.h"

namespace cupel {
namespace {

constexpr size_t mostProposals = 3;
/// That of a table as it stands. A guess that scores more is taken to be likelier.
constexpr double scoreAsItIs = 0.5;
/// With a guess that scores this, the table does not seem tidy.
constexpr double scoreOfUntidy = 0.8;

/// Guesses that go together.
struct Combination {
    OptionText options;
    QStringList summaries;
    double score = 1;
    /// Whether all, and any, of the guesses that the table does not have already are confident.
    bool isConfident = true;
    bool isWanted = false;

    Combination with(const Guess& guess, double factor) const
    {
        Combination both = *this;
        both.options.insert(guess.options);
        both.summaries << (summaries.isEmpty() ? guess.summary
                                               : guess.summary.left(1).toLower() + guess.summary.mid(1));
        both.score *= factor;
        both.isConfident &= guess.likelihood.isConfident;
        both.isWanted |= guess.likelihood.isConfident;
        return both;
    }

    Combination scaled(double factor) const
    {
        Combination other = *this;
        other.score *= factor;
        return other;
    }
};

OptionText placeOptions(const Layout& layout)
{
    OptionText options{{"header-row", {QString::number(layout.headerLines == 0 ? 0 : layout.firstLine + 1)}}};
    if (layout.headerLines > 0)
        options["header-rows"] = QStringList{QString::number(layout.headerLines)};
    if (layout.unitLine != Layout::noLine)
        options["unit-row"] = QStringList{QString::number(layout.unitLine + 1)};
    if (layout.firstLane > 0 || layout.endLane != Area::open || (layout.headerLines == 0 && layout.firstLine > 0))
        options["range"] = QStringList{areaName({layout.firstLine, Area::open, layout.firstLane, layout.endLane})};
    return options;
}

Guess guessOf(const AcrossGuess& guess, const Layout& layout)
{
    const Across& across = guess.across;
    OptionText options = placeOptions(layout);
    options["across"] = QStringList{spellLanes(across.lanes, false)};
    options["total-columns"] = QStringList{spellLanes(across.totalLanes, false)};
    if (across.names.isEmpty())
        options["across-names-row"] = QStringList{QString::number(across.namesLine)};
    else
        options["across-name"] = across.names;
    return {options, guess.likelihood, guess.summary};
}

class Proposer {
public:
    Proposer(const SheetView& sheet, const Layout& table) : m_sheet(sheet), m_table(table), m_base(uprightOf(table))
    {
        m_plain = m_base;
        m_start.options = placeOptions(m_base);
        m_top = m_base;
        m_top.endLine = m_base.firstLine + std::min<int64_t>(400, sampleSize(sheet, m_base));
    }

    /// The best first.
    std::vector<Combination> combinations()
    {
        const bool isOfCells = !m_sheet.grid.hasOwnHeader;
        const std::optional<Guess> blocks = isOfCells ? guessBlocks() : std::nullopt;
        std::vector<Line> records = firstRecords(m_sheet, m_base);
        if (!records.empty())
            m_base.endLane = m_base.firstLane + std::ssize(records.front().cells);
        std::vector<Combination> all{blocks ? m_start.with(*blocks, 1) : m_start};
        all.front().isWanted &= !m_table.shape.hasBlocks;
        if (!m_base.shape.mergedLanes.empty())
            all.front().summaries << (blocks ? tr("merged labels cover their rows")
                                             : tr("Merged labels cover their rows"));
        const std::vector<Guess> headings = isOfCells ? guessHeadings(m_base, records) : std::vector<Guess>();
        branch(all, headings);
        std::erase_if(records, [&](const Line& line) {
            return m_base.isLeftOut(line.index) ||
                   (line.distinct == 1 && !headings.empty() && headings.front().likelihood.score > scoreAsItIs);
        });
        if (isOfCells)
            branch(all, guessFilledLanes(m_base, headerNames(m_sheet, m_base), records));

        const std::vector<Guess> across = guessAcross(records);
        for (const Combination& rows : std::exchange(all, {})) {
            const bool isAsItIs = rows.summaries.isEmpty();
            all.push_back(rows.scaled(isAsItIs ? scoreAsItIs : 0.8));
            for (const Guess& guess : across)
                all.push_back(rows.with(guess, guess.likelihood.score));
        }
        if (isOfCells)
            addTurned(all, blocks.has_value());
        std::ranges::stable_sort(all, std::greater(), &Combination::score);
        return all;
    }

    OptionText optionsAsItIs() const
    {
        OptionText options = placeOptions(m_plain);
        options["as-it-is"] = QStringList();
        return options;
    }

private:
    /// Without a shape, but for what applies unasked.
    Layout uprightOf(Layout table) const
    {
        if (table.isTransposed || table.shape.isForm) {
            const Area area = table.area();
            const LayoutOptions options{
                .range = Area{table.shape.isForm ? std::max<int64_t>(0, area.firstRow - 1) : area.firstRow, Area::open,
                              area.firstColumn, area.endColumn},
                .isTransposed = false};
            const std::vector<Layout> found = detectLayouts(m_sheet, options).value_or(std::vector<Layout>());
            table = found.empty() ? Layout() : found.front();
        }
        table.shape = {.mergedLanes = table.shape.mergedLanes};
        return table;
    }

    /// Each guess or none, in proportion to the likeliest choice.
    static void branch(std::vector<Combination>& all, const std::vector<Guess>& guesses)
    {
        const double best = guesses.empty() ? 0 : guesses.front().likelihood.score;
        const double likeliest = std::max(best, 1 - best);
        for (const Combination& before : std::exchange(all, {})) {
            all.push_back(before.scaled((1 - best) / likeliest));
            for (const Guess& guess : guesses)
                all.push_back(before.with(guess, guess.likelihood.score / likeliest * (best > scoreAsItIs ? 1 : 0.6)));
        }
    }

    /// Makes them the base of the other guesses. A header that is only repeated on each page makes no blocks.
    std::optional<Guess> guessBlocks()
    {
        Layout top = m_top;
        const std::optional<Blocks> found = settleBlocks(m_sheet, {.hasBlocks = true}, top);
        const QStringList& fields = m_table.shape.hasBlocks ? m_table.shape.blockFields : top.shape.blockFields;
        const auto varies = [](const BlockField& field) { return field.isOfBlocks && field.varies; };
        if (!found ||
            !(m_table.shape.hasBlocks || found->areSideBySide() || std::ranges::any_of(found->fields, varies)))
            return std::nullopt;
        m_base = top;
        m_start.options = placeOptions(m_base);
        const QString summary = found->areSideBySide() ? tr("Blocks side by side") : tr("Repeated blocks");
        return Guess{{{"blocks", {}}},
                     {0.95, true},
                     fields.isEmpty() ? summary
                                      : tr("%1, each with its own %2").arg(summary, fields.mid(0, 3).join(", "))};
    }

    /// Detection may have taken a line of dates for a record or a title, so the header is tried at other heights too.
    std::vector<Guess> guessAcross(Lines records) const
    {
        std::vector<Guess> guesses;
        const auto tryHeader = [&](int64_t firstLine, int64_t endLine, double least) {
            Layout layout = m_base;
            layout.firstLine = firstLine;
            layout.headerLines = static_cast<int>(endLine - firstLine);
            const Lines body{std::ranges::lower_bound(records, endLine, {}, &Line::index), records.end()};
            for (const AcrossGuess& guess : HeaderSample(m_sheet, layout, body).guesses()) {
                if (guess.likelihood.score >= least &&
                    (least == 0 || guess.across.namesLine > 0 || guess.likelihood.isConfident)) {
                    layout.endLane = m_plain.endLane;
                    guesses.push_back(guessOf(guess, layout));
                    guesses.back().likelihood.score += least > 0 ? 0.01 : 0;
                }
            }
        };
        const int64_t first = m_base.firstLine;
        const int64_t end = first + std::max(1, m_base.headerLines);
        if (!m_table.longForm.isSet() || m_table.shape.across.isSet())
            tryHeader(first, end, 0);
        if (m_sheet.grid.hasOwnHeader || m_base.shape.hasBlocks || records.empty())
            return guesses;
        const std::vector<Line> above = readLines(m_sheet, m_base, std::max<int64_t>(0, first - 1), first);
        if (!above.empty() && !above.front().isLabelled() &&
            (above.front().filled > 1 || above.front().firstFilled > 0))
            tryHeader(first - 1, end, 0.7);
        const std::vector<Line> header = readLines(m_sheet, m_base, end - 1, end + 1);
        if (header.size() == 2 && header[1].index != m_base.unitLine && header[0].distinct < header[1].filled &&
            std::ranges::none_of(header[1].cells, [](const std::string& cell) {
                return kindOf(cell) == CellKind::Value && kindOfHeader(toQString(cell)) >= HeaderValue::Number;
            }))
            tryHeader(first, end + 1, 0.7);
        // Where the first line is plainly a record, its numbers are no header.
        for (Guess& guess : guesses)
            guess.likelihood.score *= m_base.headerLines == 0 && !guess.likelihood.isConfident ? 0.75 : 1;
        std::ranges::stable_sort(guesses, std::greater(), [](const Guess& guess) { return guess.likelihood.score; });
        guesses.resize(std::min(guesses.size(), mostProposals * 2));
        return guesses;
    }

    /// The shapes in which a row is no record at all.
    void addTurned(std::vector<Combination>& all, bool hasBlocks) const
    {
        Layout frame = m_top;
        const std::vector<Line> table =
            readLines(m_sheet, frame, m_plain.firstLine, std::min(m_plain.endLine, m_top.endLine));
        const bool wasTurned = m_table.isTransposed && !m_table.shape.isChosen;
        if (m_sheet.endLine(m_plain) <= m_top.endLine || wasTurned) {
            Guess turned = guessTransposed(table);
            turned.options["range"] = QStringList{areaName(m_plain.area())};
            turned.options["header-rows"] = QStringList{"1"};
            if (wasTurned || turned.likelihood.score > 0)
                all.push_back(Combination().with(turned, wasTurned ? 0.96 : turned.likelihood.score));
        }
        // What detection took for titles may be a form's first lines.
        const int64_t first = std::max<int64_t>(0, m_plain.firstLine - 60);
        for (Guess guess : guessRounds(readLines(m_sheet, frame, first, m_top.endLine))) {
            if (!guess.options.contains("range") &&
                (first > 0 || m_plain.firstLane > 0 || m_plain.endLane != Area::open))
                guess.options["range"] = QStringList{areaName({first, Area::open, m_plain.firstLane, m_plain.endLane})};
            all.push_back(Combination().with(guess, guess.likelihood.score * (hasBlocks ? 0.7 : 1)));
        }
    }

    const SheetView& m_sheet;
    const Layout& m_table;
    /// With any blocks, and without.
    Layout m_base;
    Layout m_plain;
    /// Its first lines, which may run on into a table below.
    Layout m_top;
    Combination m_start;
};

} // namespace

std::vector<ShapeProposal> proposeShapes(const SheetView& sheet, const Layout& table, bool alwaysHasAsItIs)
{
    Proposer proposer(sheet, table);
    const std::vector<Combination> all = proposer.combinations();
    const bool seemsTidy = all.front().score < scoreOfUntidy || !all.front().isWanted;
    constexpr double leastScore = 0.04;
    std::vector<ShapeProposal> proposals;
    for (const Combination& one : all) {
        const bool isAsItIs = one.summaries.isEmpty();
        if (isAsItIs && seemsTidy)
            proposals.push_back({tr("As it is"), false, proposer.optionsAsItIs()});
        else if (!isAsItIs && proposals.size() < mostProposals && one.score >= leastScore)
            proposals.push_back({one.summaries.join("; "), proposals.empty() && one.isConfident, one.options});
    }
    const auto isListed = [](const ShapeProposal& proposal) { return proposal.options.contains("as-it-is"); };
    if ((seemsTidy || alwaysHasAsItIs) && std::ranges::none_of(proposals, isListed))
        proposals.push_back({tr("As it is"), false, proposer.optionsAsItIs()});
    return proposals;
}

QString likelyShapeOf(const SheetView& sheet, const Layout& table)
{
    if (table.shape.isChosen || table.isTransposed)
        return {};
    const Combination best = Proposer(sheet, table).combinations().front();
    return best.isWanted ? best.summaries.join("; ") : QString();
}

Result<std::vector<Layout>> layoutsInShape(const SheetView& sheet, const Layout& table, const ShapeProposal& proposal)
{
    CUPEL_ASSIGN(Options options, parseOptions(proposal.options));
    options.layout.shape.shape.isChosen = true;
    CUPEL_ASSIGN(std::vector<Layout> layouts, detectLayouts(sheet, options.layout));
    if (layouts.empty())
        return fail(tr("There is no table there: every cell is empty."), tr("Check the range."));
    Layout& shaped = layouts.front();
    shaped.fields = table.fields;
    shaped.hasFileName = table.hasFileName;
    shaped.hasSheetName = table.hasSheetName;
    shaped.longForm = table.longForm;
    if (shaped.isTransposed != table.isTransposed || shaped.shape.isForm)
        return layouts;
    // What a steward has left out stays out, unless it is now a heading.
    for (const int64_t index : table.leftOut)
        for (const Line& line : readLines(sheet, table, index, index + 1))
            if (index >= shaped.firstRecordLine() && (line.distinct > 1 || !shaped.shape.headings.isSet()) &&
                !shaped.shape.hasBlocks)
                shaped.setLeftOut(index, true);
    if (!shaped.shape.hasBlocks)
        shaped.endLine = std::min(shaped.endLine, table.endLine);
    return layouts;
}

Result<std::vector<Layout>> layoutsInShape(const SheetView& sheet, const Layout& table, int number)
{
    const std::vector<ShapeProposal> proposals = proposeShapes(sheet, table, true);
    if (number > std::ssize(proposals))
        return fail(
            counted(std::ssize(proposals), tr("Only %1 shape is proposed."), tr("Only %1 shapes are proposed.")),
            tr("Take the number from read --shapes."));
    return layoutsInShape(sheet, table, proposals[number - 1]);
}

Result<std::vector<Layout>> layoutsByOptions(const SheetView& sheet, const LayoutOptions& options)
{
    CUPEL_ASSIGN(std::vector<Layout> found, detectLayouts(sheet, options));
    if (options.shapeNumber == 0 || found.empty())
        return found;
    return layoutsInShape(sheet, found.front(), options.shapeNumber);
}

} // namespace cupel
