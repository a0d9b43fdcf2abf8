#pragma once

#include <QRandomGenerator>
#include <QStringList>

namespace cupel::test {

class Dice {
public:
    explicit Dice(int seed) : m_random(seed) {}
    int below(int64_t end) { return m_random.bounded(static_cast<int>(end)); }
    /// One of the items, which are split by `|`.
    QString among(const QString& items) { return items.split('|').at(below(items.count('|') + 1)); }

private:
    QRandomGenerator m_random;
};

} // namespace cupel::test
