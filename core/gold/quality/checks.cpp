#include "core/gold/quality/checks.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/gold/quality/objectives.h"
#include "core/gold/results/result_reader.h"

namespace cupel {
namespace {

std::string amountOrZero(const HeldValue& value)
{
    return value.text.empty() ? "0" : value.text;
}

class QcChecker {
public:
    explicit QcChecker(const Results& results)
        : m_results(results), m_objectives(results.silver()), m_reader(results.gold())
    {
        m_found.ordinary.resize(results.silver().columns.size());
    }

    Result<Checks> run(const Job& job)
    {
        std::vector<LabResult> wanted;
        const bool hasPairs = m_reader.has(DetailUse::PartnerValue);
        CUPEL_TRY(m_results.forEach(job, [&](const LabResult& result) {
            m_found.ordinary[result.column] += result.row >= 0 ? 1 : 0;
            if (result.row < 0 || hasPairs || !m_objectives.of(result.column, QcCheck::HoldingTime).empty())
                wanted.push_back(result);
        }));
        std::ranges::stable_sort(wanted, {}, &LabResult::member);
        std::vector<CheckedResult> held;
        for (const LabResult& result : wanted) {
            CUPEL_TRY(job.failIfCancelled());
            addCheck(result);
            addHoldingTime(result, held);
        }
        CUPEL_TRY(findPartners(m_results, m_found.all, job));
        for (CheckedResult& check : m_found.all) {
            CUPEL_TRY(job.failIfCancelled());
            judge(check);
        }
        CUPEL_TRY(m_reader.status());
        std::ranges::stable_sort(m_found.all, {}, &CheckedResult::check);
        std::ranges::move(held, std::back_inserter(m_found.all));
        CUPEL_TRY(findDoubted(m_results, m_found, job));
        return std::move(m_found);
    }

private:
    /// An ordinary result with a partner's value beside it was duplicated in the field.
    void addCheck(const LabResult& result)
    {
        const Role role = m_results.roleOf(result);
        if (!isNumeric(m_results.silver().columns[result.column]->type) ||
            m_results.gold().followsInputs(result.column))
            return;
        if (role != Role::Sample || m_reader.detail(result, DetailUse::PartnerValue).view().isPresent())
            m_found.all.push_back({role == Role::Sample ? QcCheck::FieldDuplicate : checkOf(role), result});
    }

    void addHoldingTime(const LabResult& result, std::vector<CheckedResult>& held)
    {
        if (m_objectives.of(result.column, QcCheck::HoldingTime).empty() || !isFromField(m_results.roleOf(result)) ||
            m_results.gold().followsInputs(result.column))
            return;
        const ReadyObjective* objective =
            m_objectives.forValue(result.column, QcCheck::HoldingTime, amountOrZero(m_reader.reported(result)));
        if (!objective)
            return;
        if (objective->start < 0 || objective->end < 0) {
            ++m_found.undated;
            return;
        }
        CheckedResult check{QcCheck::HoldingTime,
                            result,
                            {},
                            objective->row,
                            m_reader.about(result, objective->end),
                            m_reader.about(result, objective->start)};
        if (check.value.empty() || check.other.empty()) {
            ++m_found.undated;
            return;
        }
        check.outcome = judgeHoldingTime(&objective->test, check.other, check.value);
        check.note = check.outcome.figure.starts_with('-') ? "It ends before it starts."
                     : check.outcome.isPassed              ? ""
                                                           : "Dates with no time cannot tell.";
        held.push_back(std::move(check));
    }

    const QcTest* testFor(CheckedResult& check, std::string_view value) const
    {
        const ReadyObjective* objective = m_objectives.forValue(check.result.column, check.check, value);
        check.objective = objective ? objective->row : nullptr;
        check.note = objective ? "" : "No objective is set for it.";
        return objective ? &objective->test : nullptr;
    }

    /// A non-detect with no limit of its own takes that of the result.
    HeldValue withLimit(HeldValue value, const LabResult& result)
    {
        if (value.view().isBelow() && value.text.empty())
            if (std::string limit = m_reader.limitOf(result); !limit.empty())
                return {std::move(limit), "<"};
        return value;
    }

    void judge(CheckedResult& check)
    {
        const HeldValue value = withLimit(m_reader.reported(check.result), check.result);
        check.value = value.view().spelled();
        if (check.check <= QcCheck::LabDuplicate)
            judgeDuplicate(check, value);
        else if (check.check <= QcCheck::LabBlank)
            check.outcome = judgeBlank(testFor(check, amountOrZero(value)), value, m_reader.limitOf(check.result));
        else
            judgeKnownAmount(check, value);
        if (check.objective && !check.outcome.isPassed && *check.note == '\0')
            check.note = "The values cannot tell.";
    }

    void judgeDuplicate(CheckedResult& check, const HeldValue& value)
    {
        HeldValue other = withLimit(m_reader.detail(check.result, DetailUse::PartnerValue), check.result);
        if (other.view().isPresent())
            check.partner = {};
        else if (check.partner.member >= 0)
            other = withLimit(m_reader.reported(check.partner), check.partner);
        if (!other.view().isPresent()) {
            check.note = "No sample of the same key, and no named parent, has this result.";
            return;
        }
        check.other = other.view().spelled();
        const std::string mean = multiplyDecimals(addDecimals(amountOrZero(value), amountOrZero(other)), "0.5");
        check.outcome = compareDuplicates(testFor(check, mean), value, other);
    }

    void judgeKnownAmount(CheckedResult& check, const HeldValue& value)
    {
        HeldValue expected = m_reader.detail(check.result, DetailUse::TrueValue);
        if (expected.text.empty())
            expected = m_reader.detail(check.result, DetailUse::PartnerValue);
        if (const std::string recovery = m_reader.recoveryOf(check.result); !recovery.empty())
            return judgeReportedRecovery(check, recovery);
        if (expected.text.empty()) {
            check.note = "It has no true value.";
            return;
        }
        HeldValue unspiked =
            check.check == QcCheck::Spike ? m_reader.detail(check.result, DetailUse::UnspikedValue) : HeldValue();
        if (unspiked.view().isPresent())
            check.partner = {};
        else if (check.partner.member >= 0)
            unspiked = m_reader.reported(check.partner);
        check.other = expected.text;
        if (check.check == QcCheck::Spike && !unspiked.view().isPresent() &&
            m_reader.detail(check.result, DetailUse::Parent).view().isPresent()) {
            check.note = "Its parent is not among the results.";
            return;
        }
        check.outcome = judgeRecovery(testFor(check, expected.text), value, expected.text, unspiked);
    }

    /// No range of amounts has a share, so it takes the first objective that is about shares.
    void judgeReportedRecovery(CheckedResult& check, const std::string& recovery)
    {
        const std::string expected = "100";
        const std::span<const ReadyObjective> all = m_objectives.of(check.result.column, check.check);
        const auto objective = std::ranges::find_if(all, [](const ReadyObjective& one) {
            return one.test.kind == QcTest::Kind::Percent || one.test.kind == QcTest::Kind::Window;
        });
        const bool isSet = objective != all.end();
        check = {check.check,
                 check.result,
                 {},
                 isSet ? objective->row : nullptr,
                 recovery,
                 expected,
                 judgeRecovery(isSet ? &objective->test : nullptr, {recovery}, expected, {}),
                 isSet ? "" : "No objective in percent is set for it."};
    }

    const Results& m_results;
    Objectives m_objectives;
    ResultReader m_reader;
    Checks m_found;
};

} // namespace

Result<Checks> runChecks(const Results& results, const Job& job)
{
    return QcChecker(results).run(job);
}

} // namespace cupel
