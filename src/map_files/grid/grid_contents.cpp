#include <tileloom/map_files/grid/grid_contents.hpp>

#include <tileloom/files/text/escape.hpp>

namespace tileloom::formats {

void write_rows(TextOutput& out, Size size, const RowReader& read_row, std::string_view before_row,
                std::string_view before_end) {
    std::vector<std::int32_t> row(size.width);
    Separator comma(",");
    out.print("[");
    for (std::int32_t y = 0; y < size.height && out.ok(); ++y) {
        read_row(y, row);
        out.print("{}{}[", comma(), before_row);
        out.numbers<std::int32_t>(row);
        out.print("]");
    }
    out.print("{}]", before_end);
}

Status write_contents(const GridContents& grid, const ByteSink& sink) {
    TextOutput out(sink);
    out.print("{{\n  \"version\": {}, \"x\": {}, \"y\": {}, \"width\": {}, \"height\": {},\n",
              plain_grid_version, grid.area.x, grid.area.y, grid.area.width, grid.area.height);
    out.print("  \"seed\": {}, \"generator_version\": {}, \"wrap\": {},\n", grid.seed,
              grid.generator_version, grid.wrap);
    if (!grid.rules_hash.empty())
        out.print("  \"rules_hash\": {},\n", json_string(grid.rules_hash));
    out.write("  \"tiles\": [");
    Separator between_names(", ");
    for (const std::string& name : grid.tiles)
        out.print("{}{}", between_names(), json_string(name));

    out.print("],\n  \"layers\": [");
    Separator between_layers(",");
    for (const auto& [name, read_row] : grid.layers) {
        out.print("{}\n    {{\"name\": {}, \"rows\": ", between_layers(), json_string(name));
        write_rows(out, grid.area.size(), read_row);
        out.print("}}");
    }
    out.print("\n  ],\n");

    if (grid.walkable) {
        out.print("  \"walkable\": ");
        write_rows(out, grid.area.size(), grid.walkable);
        out.print(",\n");
    }
    out.print("  \"entities\": [");
    for (std::size_t index = 0; index < grid.entity_count && out.ok(); ++index) {
        out.write(index == 0 ? "\n    " : ",\n    ");
        grid.write_entity(out, index);
    }
    out.write(grid.entity_count == 0 ? "]\n}\n" : "\n  ]\n}\n");
    return out.finish();
}

Status write_table(Size size, const RowReader& read_row, const ByteSink& sink) {
    TextOutput out(sink);
    std::vector<std::int32_t> row(size.width);
    for (std::int32_t y = 0; y < size.height && out.ok(); ++y) {
        read_row(y, row);
        out.numbers<std::int32_t>(row);
        out.print("\n");
    }
    return out.finish();
}

}  // namespace tileloom::formats
