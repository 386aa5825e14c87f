#include "views/common/look.h"

#include <QFontDatabase>
#include <QGuiApplication>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace heddle {
namespace {

QPixmap drawIcon(const QString& name, const QColor& color, int size) {
    const QString key = QString("heddle/%1/%2/%3").arg(name, color.name()).arg(size);
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap)) return pixmap;
    pixmap = QPixmap(size, size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(":/icons/" + name + ".svg").render(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), color);
    painter.end();
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

} // namespace

Tone toneOf(Verdict verdict) {
    if (verdict == Verdict::Applied) return Tone::Good;
    return verdict == Verdict::Declined ? Tone::Warning : Tone::Bad;
}

Tone toneOf(const Diagnostic& diagnostic) {
    return diagnostic.problem == Problem::None ? Tone::Warning : Tone::Bad;
}

QColor colorOf(Tone tone) {
    const QPalette palette = QGuiApplication::palette();
    const bool dark = palette.base().color().lightness() < 128;
    switch (tone) {
    case Tone::Good: return dark ? 0x6fcf8a : 0x1e7d3c;
    case Tone::Possible: return dark ? 0x74b3f5 : 0x1c66b8;
    case Tone::Warning: return dark ? 0xe8b354 : 0xa66200;
    case Tone::Bad: return dark ? 0xf58a80 : 0xc42b23;
    case Tone::Muted: return dark ? 0x9aa0a6 : 0x6e747a;
    case Tone::Neutral: break;
    }
    return palette.text().color();
}

QColor tintOf(Tone tone) {
    QColor color = colorOf(tone);
    color.setAlphaF(tone == Tone::Neutral ? 0.04F : 0.13F);
    return color;
}

QIcon iconOf(Tone tone) {
    switch (tone) {
    case Tone::Good: return namedIcon("tick", tone);
    case Tone::Possible: return namedIcon("plus", tone);
    case Tone::Warning: return namedIcon("warning", tone);
    case Tone::Bad: return namedIcon("cross", tone);
    case Tone::Muted: return namedIcon("dash", tone);
    case Tone::Neutral: break;
    }
    return namedIcon("info", Tone::Muted);
}

QIcon namedIcon(const QString& name, Tone tone) {
    QIcon icon;
    const QPalette palette = QGuiApplication::palette();
    for (const int size : {16, 32}) {
        icon.addPixmap(drawIcon(name, palette.highlightedText().color(), size), QIcon::Selected);
        icon.addPixmap(drawIcon(name, colorOf(tone), size));
        icon.addPixmap(drawIcon(name, palette.mid().color(), size), QIcon::Disabled);
    }
    return icon;
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QGuiApplication::font().pointSizeF());
    return font;
}

} // namespace heddle
