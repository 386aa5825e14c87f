#include "measure/timing.h"
#include "snapshot/figures.h"

#include <QTest>

#include <numeric>

using namespace heddle;

class TimingTest : public QObject {
    Q_OBJECT

private slots:
    void intervalsAreTheBinomialOrderStatistics_data() {
        QTest::addColumn<int>("count");
        QTest::addColumn<double>("low");
        QTest::newRow("one") << 1 << 1.0;
        QTest::newRow("six") << 6 << 1.0;
        QTest::newRow("nine") << 9 << 2.0;
        QTest::newRow("twenty") << 20 << 6.0;
        QTest::newRow("hundred") << 100 << 40.0;
        QTest::newRow("thousand") << 1000 << 469.0;
    }

    void intervalsAreTheBinomialOrderStatistics() {
        QFETCH(const int, count);
        QFETCH(const double, low);
        std::vector<double> samples(count);
        std::iota(samples.rbegin(), samples.rend(), 1);
        const Interval interval = measure::medianInterval(samples);
        QCOMPARE(interval.median, (count + 1) / 2.0);
        QCOMPARE(interval.low, low);
        QCOMPARE(interval.high, count + 1 - low);
    }

    void contendersTakeTurnsUntilAllAreTight() {
        std::string order;
        int calls = 0;
        const std::vector<measure::Contender> contenders{
            {[&] { order += 'a'; }, [] { return 1.0; }},
            {[&] { order += 'b'; }, [&] { return ++calls <= 10 ? 2.0 + calls : 2.0; }}};
        const std::vector<std::vector<double>> samples = measure::sampleSideBySide(contenders);
        QVERIFY(order.starts_with("ababab"));
        QCOMPARE(samples[0].size(), samples[1].size());
        QCOMPARE(measure::medianInterval(samples[1]).high, 2.0);
    }

    void aQuickRunIsWarmedUpBeforeEachSample() {
        bool cold = false;
        const std::vector<measure::Contender> contenders{
            {[&] { cold = true; }, [&] { return std::exchange(cold, false) ? 1e-3 : 1e-6; }}};
        QCOMPARE(measure::medianInterval(measure::sampleSideBySide(contenders)[0]).median, 1e-6);
    }

    void overlappingIntervalsGiveNoSpeedUp() {
        QCOMPARE(speedUp({4, 3, 5}, {2, 1, 2.5}), 2.0);
        QVERIFY(!speedUp({4, 3, 5}, {2, 1, 3}));
    }

    void timesHaveThreeDigits() {
        QCOMPARE(formatSeconds(0.01234), "12.3 ms");
        QCOMPARE(formatSeconds(0.99996), "1.00 s");
        QCOMPARE(formatSeconds(456.7e-6), "457 µs");
    }
};

QTEST_APPLESS_MAIN(TimingTest)
#include "timing_test.moc"
