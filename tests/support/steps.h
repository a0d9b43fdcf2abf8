#pragma once

#include "core/advise/steps/next_steps.h"
#include "tests/support/sandbox.h"

// For the suites on next steps.

namespace cupel::test {

inline const QByteArray keyOnly = "canonical_column_name,is_key\nSample,true\n";

/// A laboratory's long file. `Reportable` is the same throughout and `PQL` is empty, so neither serves the layout.
inline QByteArray longDelivery(const QByteArray& prefix = "S-")
{
    QByteArray text = "Sample,Type,Analyte,Result,Units,Reportable Flag,Qualifier,PQL,MRL,Method,Lab Name\n";
    for (int sample = 1; sample <= 3; ++sample) {
        const QByteArray name = prefix + QByteArray::number(sample);
        text += name + ",SAMP,Zinc," + QByteArray::number(sample * 11) + ",ug/L,Y,,,5,200.8,Alder\n" + name +
                ",SAMP,Lead," + (sample == 2 ? "1.5,ug/L,Y," : "0,ug/L,Y,U") + ",,0.5,200.9,Alder\n";
    }
    return text + "MB-" + prefix + ",MB,Zinc,0,ug/L,Y,U,,5,200.8,Alder\n";
}

inline std::vector<NextStep> stepsIn(const Sandbox& box, std::optional<StepKind> kind = {})
{
    std::vector<NextStep> steps = must(nextSteps(box.snapshot()->silver, Job()));
    std::erase_if(steps, [&](const NextStep& step) { return kind && step.kind != kind; });
    return steps;
}

/// Their summaries. That of a confident one starts with "Sure: ".
inline QString sketchSteps(const Sandbox& box, std::optional<StepKind> kind = {})
{
    QStringList lines;
    for (const NextStep& step : stepsIn(box, kind))
        lines << (step.isConfident ? "Sure: " : "") + step.summary;
    return lines.join(" / ");
}

inline Result<Report> takeStep(const Sandbox& box, StepKind kind, size_t answer = 0)
{
    const std::vector<NextStep> steps = stepsIn(box, kind);
    if (steps.empty() || steps.front().answers.size() <= answer)
        return fail("No such step. There are: " + sketchSteps(box));
    return box.project().apply(steps.front().answers[answer].command);
}

inline Result<Report> acceptSure(const Sandbox& box)
{
    Job job;
    return box.project().apply([&](Edit& edit) { return acceptSureSteps(edit, box.project(), mainDataset, job); });
}

} // namespace cupel::test
