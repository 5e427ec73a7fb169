// The readers of the library qpml::compiled.
#include "qpml/data/reader/covariances.hpp"
#include "qpml/data/reader/tables.hpp"
