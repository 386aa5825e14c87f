#include "views/graph/graph_layout.h"

#include <QRandomGenerator>
#include <QTest>

using namespace heddle;

namespace {

GraphShape chain(int length, int nodesPerGroup) {
    GraphShape shape;
    for (int i = 0; i < length; ++i)
        shape.nodes.push_back({QSizeF(80 + 20 * (i % 4), 40), i / nodesPerGroup});
    for (int i = 1; i < length; ++i) shape.edges.push_back({i - 1, i, QSizeF(110, 18)});
    return shape;
}

bool anyOverlap(const std::vector<QRectF>& places) {
    for (std::size_t i = 0; i < places.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (places[i].intersects(places[j])) return true;
    return false;
}

} // namespace

class GraphLayoutTest : public QObject {
    Q_OBJECT
private slots:
    void edgesRunDownFromNodeToNode() {
        const GraphShape shape = chain(4, 1);
        const GraphLayout layout = layOut(shape).value();
        QCOMPARE(layout.edges.size(), shape.edges.size());
        for (std::size_t i = 0; i < shape.edges.size(); ++i) {
            const QRectF from = layout.nodes[i];
            const QRectF to = layout.nodes[i + 1];
            QCOMPARE(from.size(), shape.nodes[i].size);
            QVERIFY(from.bottom() < to.top());
            QVERIFY(from.adjusted(-2, -2, 2, 2).contains(layout.edges[i].path.pointAtPercent(0)));
            QVERIFY(to.adjusted(-2, -2, 2, 2).contains(layout.edges[i].tip));
        }
    }

    void labelsGetRoomOfTheirOwn() {
        GraphShape shape = chain(4, 2);
        shape.edges.push_back({0, 1, QSizeF(150, 18)}); // Beside the edge that these two already have.
        shape.edges.push_back({0, 3, QSizeF(150, 18)});
        const GraphLayout layout = layOut(shape).value();
        std::vector<QRectF> places = layout.nodes;
        for (const GraphLayout::Edge& edge : layout.edges) places.push_back(edge.label);
        QVERIFY(!anyOverlap(places));
    }

    void aBoxHoldsItsGroupAndNothingElse() {
        const GraphLayout layout = layOut(chain(3, 2)).value();
        QCOMPARE(layout.boxes.size(), 1U);
        QVERIFY(layout.boxes[0].contains(layout.nodes[0] | layout.nodes[1] | layout.edges[0].label));
        QVERIFY(!layout.boxes[0].intersects(layout.nodes[2]));
    }

    void anEdgeCanPointUp() {
        GraphShape shape = chain(2, 1);
        std::swap(shape.nodes[0].group, shape.nodes[1].group);
        const GraphLayout layout = layOut(shape).value();
        QVERIFY(layout.nodes[1].bottom() < layout.nodes[0].top());
        QVERIFY(layout.nodes[0].adjusted(-2, -2, 2, 2).contains(layout.edges[0].path.pointAtPercent(0)));
        QVERIFY(layout.nodes[1].adjusted(-2, -2, 2, 2).contains(layout.edges[0].tip));
    }

    void randomGraphsKeepTheirBoxesApart() {
        QRandomGenerator random(1);
        for (int trial = 0; trial < 300; ++trial) {
            GraphShape shape = chain(random.bounded(2, 14), 1);
            for (int to = 0; to < std::ssize(shape.nodes); ++to) {
                shape.nodes[to].group = random.bounded(5);
                for (int from = 0; from + 1 < to; ++from)
                    if (random.bounded(4) == 0) shape.edges.push_back({from, to, QSizeF(90, 32)});
            }
            const GraphLayout layout = layOut(shape).value();
            QVERIFY(!anyOverlap(layout.nodes));
            QVERIFY(!anyOverlap(layout.boxes));
        }
    }

    void anEmptyGraphHasAnEmptyLayout() { QVERIFY(layOut({}).value().nodes.empty()); }

    void aLargeGraphWithLongEdgesIsLaidOut() {
        GraphShape shape = chain(200, 3);
        for (int i = 0; i + 17 < 200; i += 4) shape.edges.push_back({i, i + 17, QSizeF(110, 18)});
        const GraphLayout layout = layOut(shape).value();
        QCOMPARE(layout.edges.size(), shape.edges.size());
        QVERIFY(!anyOverlap(layout.nodes));
    }
};

QTEST_APPLESS_MAIN(GraphLayoutTest)
#include "graph_layout_test.moc"
