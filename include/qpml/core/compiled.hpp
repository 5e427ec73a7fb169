// The fitting engine and the readers are compiled in each unit that uses them, unless QPML_COMPILED says that
// the program links qpml::compiled. Their headers then only declare them, but to the unit that defines
// QPML_COMPILING.
#pragma once

#ifdef QPML_COMPILED
#define QPML_ENGINE
#else
#define QPML_ENGINE inline
#endif
