#pragma once

#include "core/view/questions.h"
#include "tests/support/sandbox.h"

namespace cupel::test {

inline std::vector<Question> questionsIn(const Sandbox& box)
{
    const SilverPtr silver = box.snapshot()->silver;
    return must(questionsOf(*silver, silver->scope));
}

/// Gives the answer that starts with `label` to the first question that has `words` in it.
inline Result<Report> answer(const Sandbox& box, const QString& words, const QString& label)
{
    QStringList offered;
    for (const Question& question : questionsIn(box)) {
        for (const Question::Answer& one : question.answers) {
            if (question.text.contains(words) && one.label.startsWith(label))
                return box.project().apply(one.command);
            offered << question.text + ' ' + one.label;
        }
    }
    return fail("Not asked. There are: " + offered.join(" / "));
}

} // namespace cupel::test
