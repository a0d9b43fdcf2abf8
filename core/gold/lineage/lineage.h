#pragma once

#include "core/gold/lineage/provenance.h"

class QJsonObject;

namespace cupel {

enum class Layer { Gold, Silver, Mapping, Bronze, Source };

struct LineageStep {
    Layer layer = Layer::Source;
    QString title;
    QString detail;
    Severity severity = Severity::Valid;
    /// What the step links to; empty for no link.
    Subject subject;
};

/// A value that lost to the one in gold.
struct BeatenValue {
    QString value;
    QString reason;
    SourceCell source;
    /// It is the same value as the winner's.
    bool agrees = false;
};

/// A value that a computed one, or a summary's figure, is made of.
struct InputValue {
    QString column;
    QString value;
    SourceCell source;
};

struct Lineage {
    /// From gold back to the source.
    std::vector<LineageStep> steps;
    /// The first few, strongest first.
    std::vector<BeatenValue> beaten;
    int64_t beatenCount = 0;
    /// Of those, the ones that are the same value.
    int64_t agreeingCount = 0;
    /// They are among the steps too. A summary has only the first few.
    std::vector<InputValue> inputs;
    /// The source cell, where there is one.
    Subject source;
};

/// The path through the layers of whatever a listing's cell stands for: where a value came from, or where a source
/// cell went, or why it did not.
Result<Lineage> lineageOf(const Gold& gold, Subject subject, size_t mostBeaten);

/// A gold value's lineage, as `cupel-cli trace` prints it.
Result<QJsonObject> traceOf(const Gold& gold, int64_t row, int column);
/// That of anything else: a source cell, or a figure of a summary.
Result<QJsonObject> traceOf(const Gold& gold, const Subject& subject);

/// As plain text, for an e-mail. `state` is that of the snapshot.
QString describeLineage(const Lineage& lineage, const QString& projectPath, const QString& state);
QString nameOf(Layer layer);

} // namespace cupel
