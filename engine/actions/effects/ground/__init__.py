"""Effects that rest on who stands where: reach, areas, auras, Speed and being moved."""
