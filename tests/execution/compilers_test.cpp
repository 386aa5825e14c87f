#include "runtime/jit/library.h"
#include "runtime/listings.h"
#include "support.h"

using namespace heddle;
using namespace heddle::testing;

namespace {

const std::string multiplyAdd = "double f(double a, double b, double c) { return a * b + c; }";
const std::string multiplyAddKernel =
    "extern \"C\" __global__ void k(double* a) { a[0] = a[1] * a[2] + a[3]; }";

bool contains(const Listing& listing, const char* part) {
    return listing.text.find(part) != std::string::npos;
}

} // namespace

class CompilersTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { hideGpus(); }

    void openMpRunsOnSeveralThreads() {
        runtime::Library library;
        library.add(runtime::generatedC("int threads(void) { int count = 0;\n"
                                        "#pragma omp parallel num_threads(3) reduction(+ : count)\n"
                                        "count++; return count; }",
                                        false));
        QCOMPARE(library.function<int()>("threads")(), 3);
    }

    void vectorMathsIsUsedUnlessExact() {
        const std::string text =
            "void f(int n, float* x) { for (int i = 0; i < n; i++) x[i] = __builtin_expf(x[i]); }";
        QVERIFY(contains(runtime::assemblyListing(text, false), "_ZGV"));
        QVERIFY(!contains(runtime::assemblyListing(text, true), "_ZGV"));
        runtime::Library library;
        library.add(runtime::generatedC(text, false));
        std::vector<float> values(256, 1);
        library.function<void(int, float*)>("f")(256, values.data());
        QCOMPARE(values[100], 2.7182817F);
    }

    void exactCodeIsNeverContracted() {
        QVERIFY(contains(runtime::llvmListing(multiplyAdd, false), "fmul contract"));
        QVERIFY(contains(runtime::llvmListing(multiplyAdd, true), "fmul double"));
        QVERIFY(!contains(runtime::assemblyListing(multiplyAdd, true), "fmadd"));
    }

    void anErrorInGeneratedCodeNamesItsLine() {
        VERIFY_CONTAINS(errorFrom([] { runtime::llvmListing("\nint x = y;", false); }), "generated.c:2");
    }

    void nvrtcNeedsNoGpu() {
        REQUIRE_NVRTC();
        const Listing listing = runtime::ptxListing(multiplyAddKernel, false);
        QVERIFY(contains(listing, ".target sm_90"));
        QVERIFY(contains(listing, "fma.rn.f64"));
        VERIFY_CONTAINS(listing.summary, "0 bytes spilled");
        QVERIFY(!contains(runtime::ptxListing(multiplyAddKernel, true), "fma.rn.f64"));
        VERIFY_CONTAINS(errorFrom([] { runtime::ptxListing("int x = y;", false); }), "generated.cu(1)");
    }

    void nvrtcReportsResources() {
        REQUIRE_NVRTC();
        // 1,024 threads get 64 registers each, which cannot hold 64 doubles.
        const runtime::DeviceCode code = runtime::compileCuda(R"(
            extern "C" __global__ void __launch_bounds__(1024) k(volatile double* a) {
                __shared__ volatile double s[100];
                double own[64];
                #pragma unroll
                for (int i = 0; i < 64; i++) own[i] = a[i];
                s[threadIdx.x] = a[0];
                #pragma unroll
                for (int i = 0; i < 64; i++) a[i] = own[63 - i];
            })",
                                                              false, 90);
        QCOMPARE(code.resources.value().sharedBytes, 800U);
        QVERIFY(code.resources->registers > 0 && code.resources->registers <= 64);
        QVERIFY(code.resources->spillBytes > 0);
    }

    void aGpuNewerThanNvrtcGetsPtx() {
        REQUIRE_NVRTC();
        const runtime::DeviceCode code = runtime::compileCuda(multiplyAddKernel, false, 990);
        VERIFY_CONTAINS(code.image, ".entry k");
        VERIFY_CONTAINS(errorFrom([] { runtime::compileCuda(multiplyAddKernel, false, 20); }), "sm_20");
    }
};

QTEST_APPLESS_MAIN(CompilersTest)
#include "compilers_test.moc"
