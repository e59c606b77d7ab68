tileloom_module(recipe USES core map wfc SOURCES generate.cpp level.cpp start_cell.cpp)
