#include "views/compare/results.h"

#include "snapshot/figures.h"

#include <QLocale>

namespace heddle {
namespace {

QString timeText(double seconds) { return toQt(formatSeconds(seconds)); }

Cell outcomeCell(const Result& result) {
    const bool correct = result.measurement.correct;
    return {.text = correct ? QObject::tr("correct") : QObject::tr("failed"),
            .icon = verdictIcon(result.measurement, result.stale),
            .tone = correct ? Tone::Good : Tone::Bad};
}

Cell speedUpCell(const Result& result) {
    if (result.isBaseline) return {.text = QObject::tr("baseline"), .tone = Tone::Muted};
    if (!result.baseline || !result.measurement.seconds) return {};
    const std::optional<double> factor = speedUp(*result.baseline, *result.measurement.seconds);
    if (!factor) return {.text = QObject::tr("no significant difference")};
    if (*factor < 1)
        return {.text = QObject::tr("%1× slower").arg(1 / *factor, 0, 'f', 2), .tone = Tone::Warning};
    return {.text = QObject::tr("%1× faster").arg(*factor, 0, 'f', 2), .tone = Tone::Good};
}

QString countersText(const Counters& counters) {
    const auto count = [](std::uint64_t number) { return QLocale().toString(qulonglong(number)); };
    return QObject::tr(
               "Launches: %1. Global sectors: %2 (ideal: %3). Shared requests: %4. Bank conflicts: %5.")
        .arg(count(counters.launches), count(counters.globalSectors), count(counters.idealSectors),
             count(counters.sharedRequests), count(counters.bankConflicts));
}

} // namespace

std::vector<Result> resultsOf(const Report& report, bool stale) {
    std::vector<Result> results;
    const std::optional<Interval> baseline = report.baseline ? report.baseline->seconds : std::nullopt;
    if (report.baseline) results.push_back({*report.baseline, baseline, true, stale});
    for (const Measurement& variant : report.variants) results.push_back({variant, baseline, false, stale});
    return results;
}

QIcon verdictIcon(const Measurement& measurement, bool stale) {
    return iconOf(stale ? Tone::Muted : measurement.correct ? Tone::Good : Tone::Bad);
}

Cell timeCell(const Measurement& measurement, bool stale) {
    Cell cell{.toolTip = detailsOf(measurement), .tone = Tone::Muted, .alignRight = true};
    if (measurement.seconds) {
        cell.text = timeText(measurement.seconds->median);
        if (!stale) cell.tone = Tone::Neutral;
    } else {
        cell.text = measurement.device == Device::Emulator ? QObject::tr("no time (emulator)")
                                                           : QObject::tr("no time");
    }
    cell.struckOut = stale;
    return cell;
}

QString detailsOf(const Measurement& measurement) {
    QStringList lines{toQt(measurement.label), toQt(measurement.verdict), toQt(measurement.deviceName)};
    if (const auto& seconds = measurement.seconds)
        lines.append(QObject::tr("Median of %1 runs: %2. 95% interval: %3 to %4.")
                         .arg(QString::number(measurement.runs), timeText(seconds->median),
                              timeText(seconds->low), timeText(seconds->high)));
    if (measurement.device == Device::Emulator)
        lines.append(QObject::tr("The emulator checks results and counts memory traffic. It gives no time."));
    if (measurement.device == Device::Gpu && measurement.seconds)
        lines.append(QObject::tr("Transfers, not included: %1.").arg(timeText(measurement.transferSeconds)));
    if (measurement.counters) lines.append(countersText(*measurement.counters));
    lines += toQt(measurement.notes);
    lines.removeAll(QString());
    return lines.join('\n');
}

ResultModel::ResultModel()
    : RowModel(
          {QObject::tr("Variant"), QObject::tr("Verdict"), QObject::tr("Median"), QObject::tr("Speed-up")}) {}

Cell ResultModel::cell(const Result& result, int column) const {
    Cell cell = column == Name      ? Cell{toQt(result.measurement.label)}
                : column == Outcome ? outcomeCell(result)
                : column == Time    ? timeCell(result.measurement, result.stale)
                                    : speedUpCell(result);
    cell.toolTip = detailsOf(result.measurement);
    if (result.stale) cell.tone = Tone::Muted;
    return cell;
}

} // namespace heddle
