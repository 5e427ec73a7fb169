// Tables for hydrodynamics codes, in memory. export.hpp writes them.
#pragma once

#include "qpml/hydro/tables.hpp"
