#include <algorithm>
#include <set>

#include <tileloom/files/text/text_output.hpp>
#include <tileloom/map_files/loading.hpp>

#include "tiled/syntax/packing.hpp"
#include "tiled/write/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

Compression compression_of(TileEncoding encoding) {
    const int past_plain = static_cast<int>(encoding) - static_cast<int>(TileEncoding::base64);
    return static_cast<Compression>(std::max(past_plain, 0));
}

/// A layer's tiles as gids on the document's grid, whose cells may be a fraction of the layer's.
class CellWriter {
public:
    CellWriter(const TileLayer& layer, const Canvas& canvas, const Numbering& numbering,
               TileEncoding encoding, Syntax syntax)
        : layer_(layer),
          numbering_(numbering),
          scale_{layer.projection().cell_size.width / canvas.projection.cell_size.width,
                 layer.projection().cell_size.height / canvas.projection.cell_size.height},
          encoding_(encoding),
          syntax_(syntax),
          level_(canvas.compression_level) {}

    Rect on_canvas(Rect cells) const {
        const Vec2 scale = to_vec2(scale_);
        return enclosing_rect(Affine::scaling(scale).apply(to_box(cells)));
    }

    /// The positions of the blocks of that size that hold a tile, by row and then column.
    std::set<std::pair<std::int32_t, std::int32_t>> used_blocks(Size block) const {
        std::set<std::pair<std::int32_t, std::int32_t>> blocks;
        Rect last;
        for (const Chunk* chunk : layer_.chunks()) {
            layer_.for_each_tile(chunk->area, [&](Point from, Tile) {
                const Point cell = foot_of(from);
                if (last.contains(cell)) return;
                last = block_at({floor_div(cell.x, block.width), floor_div(cell.y, block.height)},
                                block);
                blocks.emplace(floor_div(cell.y, block.height), floor_div(cell.x, block.width));
            });
        }
        return blocks;
    }

    static Rect block_at(Point position, Size block) {
        return enclosing_rect(Box::at(to_vec2(position) * to_vec2(block), to_vec2(block)));
    }

    void write(Rect area, TextOutput& out) const {
        if (encoding_ >= TileEncoding::base64) {
            write_packed(area, out);
            return;
        }
        if (syntax_ == Syntax::json) out.write("[");
        Separator between_rows(encoding_ == TileEncoding::csv ? "," : "");
        for_each_row(area, out, [&](std::span<const std::uint32_t> gids) {
            out.write(between_rows());
            out.write("\n");
            if (encoding_ == TileEncoding::csv) {
                out.numbers(gids);
                return;
            }
            for (const std::uint32_t gid : gids)
                out.write(gid == 0 ? "<tile/>" : fmt::format(R"(<tile gid="{}"/>)", gid));
        });
        if (syntax_ == Syntax::json) out.write("]");
    }

private:
    /// A tile stands on the bottom left corner of its cell.
    Point foot_of(Point cell) const {
        return floor_to_point(to_vec2(cell) * to_vec2(scale_) + Vec2{0, scale_.height - 1.0});
    }

    void read_row(Rect row, std::span<Tile> tiles) const {
        if (scale_ == Size{1, 1}) {
            layer_.read(row, tiles);
            return;
        }
        for (std::int32_t i = 0; i < row.width; ++i) {
            const Point cell{row.x + i, row.y};
            const Point from{floor_div(cell.x, scale_.width), floor_div(cell.y, scale_.height)};
            tiles[i] = foot_of(from) == cell ? layer_.tile_at(from) : Tile{};
        }
    }

    template <typename Use>
    void for_each_row(Rect area, const TextOutput& out, Use use) const {
        std::vector<Tile> tiles(area.width);
        std::vector<std::uint32_t> gids(area.width);
        for (std::int32_t down = 0; down < area.height && out.ok(); ++down) {
            read_row({area.x, area.y + down, area.width, 1}, tiles);
            std::ranges::transform(tiles, gids.begin(),
                                   [&](Tile tile) { return numbering_.gid_of(tile); });
            use(gids);
        }
    }

    void write_packed(Rect area, TextOutput& out) const {
        std::string bytes(4 * static_cast<std::size_t>(area.size().area()), '\0');
        char* next = bytes.data();
        for_each_row(area, out, [&](std::span<const std::uint32_t> gids) {
            for (const std::uint32_t gid : gids) {
                for (int shift = 0; shift < 32; shift += 8)
                    *next++ = static_cast<char>(gid >> shift);
            }
        });
        out.write(syntax_ == Syntax::json ? "\"" : "\n");
        out.write(encode_base64(compress(std::move(bytes), compression_of(encoding_), level_)));
        if (syntax_ == Syntax::json) out.write("\"");
    }

    const TileLayer& layer_;
    const Numbering& numbering_;
    Size scale_;
    TileEncoding encoding_;
    Syntax syntax_;
    int level_;
};

json::Stream stream_of(const CellWriter& writer, Rect area) {
    return [writer, area](TextOutput& out) { writer.write(area, out); };
}

TileEncoding write_encoding(const LayerNotes* notes, Entry& entry) {
    const bool is_json = entry.writing().is_json();
    TileEncoding encoding = entry.writing().saving.options.encoding.value_or(
        notes ? notes->encoding : TileEncoding::csv);
    if (is_json && encoding == TileEncoding::xml) encoding = TileEncoding::csv;
    if (encoding == TileEncoding::csv) entry.set_unless(is_json, "encoding", "csv");
    if (encoding >= TileEncoding::base64) {
        entry.set("encoding", "base64");
        entry.set("compression", compressions[static_cast<std::size_t>(compression_of(encoding))]);
    }
    return encoding;
}

void write_chunks(const CellWriter& writer, const Canvas& canvas, const LayerNotes* notes,
                  Entry& entry) {
    json::Array chunks;
    Rect used;
    for (const auto& [y, x] : writer.used_blocks(canvas.chunk_size)) {
        const Rect area = CellWriter::block_at({x, y}, canvas.chunk_size);
        used = enclosing(used, area);
        json::Object chunk{{"x", area.x},
                           {"y", area.y},
                           {"width", area.width},
                           {"height", area.height},
                           {"data", stream_of(writer, area)}};
        if (notes != nullptr && notes->chunks.contains({area.x, area.y}))
            std::ranges::copy(notes->chunks.at({area.x, area.y}), std::back_inserter(chunk));
        chunks.emplace_back(std::move(chunk));
    }
    Size size =
        notes != nullptr && notes->syntax == Syntax::xml ? notes->declared_size : canvas.size;
    if (entry.writing().is_json()) {
        size = used.size();
        entry.set("startx", used.x);
        entry.set("starty", used.y);
    }
    entry.set("width", size.width);
    entry.set("height", size.height);
    entry.set("chunks", std::move(chunks));
}

}  // namespace

void write_cells(const Layer& layer, const Canvas& canvas, const Numbering& numbering,
                 Entry& entry) {
    const auto* notes = notes_as<LayerNotes>(layer.notes);
    const CellWriter writer(*layer.tiles(), canvas, numbering, write_encoding(notes, entry),
                            entry.writing().syntax);
    if (canvas.infinite) {
        write_chunks(writer, canvas, notes, entry);
        return;
    }

    // Most engines expect every layer to have the map's size.
    Rect area = writer.on_canvas(*layer.tiles()->bounds());
    if (!notes) area = enclosing(area, Rect::at({}, canvas.size));
    if (area.size().area() > Loading::max_cells) {
        entry.writing().status =
            Error(ErrorCode::invalid_input, entry.place() + " is too large to write",
                  "make the layer unbounded, and only its chunks are written");
    }
    Point start = area.origin();
    if (start != Point{} && canvas.offsets_origins &&
        canvas.projection.kind == GridKind::orthogonal) {
        const Vec2 offset =
            layer.style.offset + to_vec2(start) * to_vec2(canvas.projection.cell_size);
        entry.set("offsetx", offset.x);
        entry.set("offsety", offset.y);
        start = {};
    }
    entry.expect_unless(start.x == 0, "x", start.x);
    entry.expect_unless(start.y == 0, "y", start.y);
    entry.set("width", area.width);
    entry.set("height", area.height);
    entry.set("data", stream_of(writer, area));
}

}  // namespace tileloom::formats::tiled
