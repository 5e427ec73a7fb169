// <complex.h> makes I a macro in GNU mode, and I is also the trace anomaly. The macro becomes a constant of
// the same value, so that a host can write both `2.0 * I` and `Observable::I`.
//
// Each header that uses the name includes this one. It has no guard, since <complex.h> may come between two.

#ifdef I
namespace qpml_host {
const auto qpml_imaginary_unit = I;
#undef I
[[maybe_unused]] const auto I = qpml_imaginary_unit;
}  // namespace qpml_host
using namespace qpml_host;
#endif
