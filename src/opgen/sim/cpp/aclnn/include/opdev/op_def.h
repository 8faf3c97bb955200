// CANN declares the registry of op types here; the simulator finds an operator by its name.
#pragma once
