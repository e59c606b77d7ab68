tileloom_module(dress USES core map SOURCES
    dress.cpp)
