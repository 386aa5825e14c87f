#include "views/graph/graph_items.h"

#include "snapshot/figures.h"
#include "views/common/text.h"

#include <QCursor>
#include <QGuiApplication>
#include <QPainter>
#include <QPalette>

namespace heddle {
namespace {

constexpr double padding = 5;
constexpr double cornerRadius = 5;
constexpr double iconSize = 14;
constexpr double widestText = 290;
constexpr int mostSourceLines = 3;

struct EdgeStyle {
    QString word;
    QString actionLabel;
    Tone tone;
    Qt::PenStyle line;
    double width;
};

EdgeStyle styleOf(EdgeState state) {
    switch (state) {
    case EdgeState::Fused: return {QObject::tr("fused"), QObject::tr("Unfuse"), Tone::Good, Qt::SolidLine, 3};
    case EdgeState::Fusable:
        return {QObject::tr("fusable"), QObject::tr("Fuse"), Tone::Possible, Qt::SolidLine, 1.3};
    case EdgeState::Declined:
        return {QObject::tr("declined"), QObject::tr("Fuse Anyway"), Tone::Warning, Qt::DashLine, 1.5};
    case EdgeState::Refused: break;
    }
    return {QObject::tr("refused"), QObject::tr("Fuse with the Remedy"), Tone::Bad, Qt::DotLine, 2};
}

QFont boldFont() {
    QFont font;
    font.setBold(true);
    return font;
}

QString shortened(const QString& text, const QFont& font, double width = widestText) {
    return QFontMetricsF(font).elidedText(text, Qt::ElideRight, width);
}

double widthOf(const QString& text, const QFont& font) { return QFontMetricsF(font).horizontalAdvance(text); }
double lineHeight() { return QFontMetricsF(QFont()).height(); }

QString namesOf(const GraphNode& node) {
    return shortened(toQt(node.statements).join(", "), boldFont(), widestText / 2);
}
QString loopsOf(const GraphNode& node) { return shortened(toQt(node.loops), {}, widestText * 0.75); }

QStringList sourceOf(const GraphNode& node) {
    QStringList lines = toQt(node.text).split('\n', Qt::SkipEmptyParts);
    if (lines.size() > mostSourceLines) lines = lines.first(mostSourceLines - 1) << "…";
    for (QString& line : lines) line = shortened(line.simplified(), codeFont());
    return lines;
}

QString trafficOf(const GraphEdge& edge) {
    const QString arrays = shortened(toQt(edge.arrays), {}, widestText / 3);
    return arrays + ' ' + toQt(formatBytes(edge.bytes));
}

} // namespace

NodeItem::NodeItem(GraphNode node, const QRectF& place) : m_node(std::move(node)), m_place(place) {
    setFlag(ItemIsSelectable);
    setCursor(Qt::PointingHandCursor);
    setZValue(2);
    setToolTip(asRichText(QObject::tr("%1 (line %2)\nLoops: %3\n%4")
                              .arg(toQt(m_node.statements).join(", "), QString::number(m_node.where.line),
                                   m_node.loops.empty() ? QObject::tr("none") : toQt(m_node.loops),
                                   toQt(m_node.text).trimmed())));
}

QSizeF NodeItem::sizeOf(const GraphNode& node) {
    double width = widthOf(namesOf(node), boldFont()) + 3 * padding + widthOf(loopsOf(node), {});
    const QStringList source = sourceOf(node);
    for (const QString& line : source) width = std::max(width, widthOf(line, codeFont()));
    return {width + 2 * padding + 2, double(source.size() + 1) * lineHeight() + 2 * padding};
}

void NodeItem::setLinked(bool linked) {
    m_linked = linked;
    update();
}

QRectF NodeItem::boundingRect() const { return m_place.adjusted(-2, -2, 2, 2); }

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    painter->setPen(m_linked ? QPen(colorOf(Tone::Possible), 2) : QPen(colorOf(Tone::Muted), 1));
    for (const QColor& fill :
         {QGuiApplication::palette().base().color(), tintOf(m_linked ? Tone::Possible : Tone::Neutral)}) {
        painter->setBrush(fill);
        painter->drawRoundedRect(m_place, cornerRadius, cornerRadius);
    }
    QRectF line(m_place.left() + padding, m_place.top() + padding, m_place.width() - 2 * padding,
                lineHeight());
    painter->setPen(colorOf(Tone::Muted));
    painter->setFont({});
    painter->drawText(line, Qt::AlignRight, loopsOf(m_node));
    painter->setPen(colorOf(Tone::Neutral));
    painter->setFont(boldFont());
    painter->drawText(line, Qt::AlignLeft, namesOf(m_node));
    painter->setFont(codeFont());
    for (const QString& source : sourceOf(m_node)) {
        line.translate(0, lineHeight());
        painter->drawText(line, Qt::AlignLeft, source);
    }
}

EdgeItem::EdgeItem(GraphEdge edge, GraphLayout::Edge place)
    : m_edge(std::move(edge)), m_place(std::move(place)) {
    setFlag(ItemIsSelectable);
    setCursor(Qt::PointingHandCursor);
    setZValue(1);
    const Explanation why = explanation();
    setToolTip(asRichText(why.title + '\n' + why.text));

    QPainterPath line = m_place.path;
    line.lineTo(m_place.tip);
    QPainterPath label;
    label.addRect(m_place.label);
    m_outline = QPainterPathStroker(QPen(Qt::black, 12)).createStroke(line).united(label);
}

QSizeF EdgeItem::labelSizeOf(const GraphEdge& edge, bool twoLines) {
    const double state = iconSize + padding + widthOf(styleOf(edge.state).word, boldFont());
    const double traffic = widthOf(trafficOf(edge), {});
    if (twoLines) return {std::max(state, traffic) + 2 * padding, 2 * lineHeight() + 4};
    return {state + traffic + 3 * padding, lineHeight() + 4};
}

Explanation EdgeItem::explanation() const {
    const EdgeStyle style = styleOf(m_edge.state);
    const QString title = m_edge.sharedInput ? QObject::tr("%1 and %2 both read %3: %4.")
                                             : QObject::tr("%1 hands %3 to %2: %4.");
    return {style.tone, title.arg(toQt(m_edge.from), toQt(m_edge.to), toQt(m_edge.arrays), style.word),
            toQt(m_edge.reason), style.actionLabel, toQt(m_edge.action)};
}

QRectF EdgeItem::boundingRect() const { return m_outline.boundingRect().adjusted(-2, -2, 2, 2); }

void EdgeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    paintLine(painter);
    paintLabel(painter);
}

void EdgeItem::paintLine(QPainter* painter) const {
    const EdgeStyle style = styleOf(m_edge.state);
    const QColor color = colorOf(style.tone);
    if (isSelected()) painter->strokePath(m_place.path, QPen(tintOf(style.tone), style.width + 7));
    painter->strokePath(m_place.path, QPen(color, style.width, style.line));

    // Nothing flows between two readers of one array, so their edge ends in a dot instead of an arrow.
    const QLineF head(m_place.path.currentPosition(), m_place.tip);
    const QPointF side = QPointF(-head.dy(), head.dx()) * 0.45;
    painter->setPen(Qt::NoPen);
    painter->setBrush(color);
    if (m_edge.sharedInput)
        painter->drawEllipse(head.center(), head.length() * 0.4, head.length() * 0.4);
    else
        painter->drawPolygon(QPolygonF({head.p1() + side, head.p2(), head.p1() - side}));
}

void EdgeItem::paintLabel(QPainter* painter) const {
    const EdgeStyle style = styleOf(m_edge.state);
    if (isSelected()) {
        painter->setPen(colorOf(style.tone));
        painter->setBrush(tintOf(style.tone));
        painter->drawRoundedRect(m_place.label, cornerRadius, cornerRadius);
    }
    const QRectF inside = m_place.label.adjusted(padding, 2, -padding, -2);
    const QRectF icon(inside.left(), inside.top() + (lineHeight() - iconSize) / 2, iconSize, iconSize);
    const QPixmap pixmap = iconOf(style.tone).pixmap(32);
    painter->drawPixmap(icon, pixmap, pixmap.rect());
    painter->setPen(colorOf(style.tone));
    painter->setFont(boldFont());
    painter->drawText(inside.adjusted(iconSize + 3, 0, 0, 0), Qt::AlignLeft | Qt::AlignTop, style.word);
    painter->setPen(colorOf(Tone::Neutral));
    painter->setFont({});
    painter->drawText(inside, Qt::AlignRight | Qt::AlignBottom, trafficOf(m_edge));
}

QGraphicsItem* makeFusedBox(const QRectF& place) {
    QPainterPath outline;
    outline.addRoundedRect(place, 2 * cornerRadius, 2 * cornerRadius);
    auto* box = new QGraphicsPathItem(outline);
    QColor fill = colorOf(Tone::Good);
    fill.setAlphaF(0.07F);
    box->setPen(colorOf(Tone::Good));
    box->setBrush(fill);
    box->setToolTip(QObject::tr("These statements run in one loop nest."));
    return box;
}

} // namespace heddle
