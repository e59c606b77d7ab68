#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

constexpr int rows_a_save = 300;

/// It rewrites one column that spans many pages, and adds one cell that no later save touches.
WorldEdits save_number(int number) {
    const Tile mark = tile(number);
    WorldEdits edits{{{"roofs", {number, -1}, mark}}};
    edits.cells.reserve(rows_a_save + 1);
    for (int y = 0; y < rows_a_save; ++y) edits.cells.push_back({"ground", {0, y}, mark});
    return edits;
}

/// How many saves the file holds. They must be the first ones, and whole.
int count_whole_saves(WorldFile file) {
    const Edits marks = file.load({0, -1, 100'000, 1}, {})->cells;
    const int count = static_cast<int>(marks.size());
    for (int number = 0; number < count; ++number)
        EXPECT_EQ(marks[number], save_number(number).cells[0]);
    const Edits column = file.load({0, 0, 1, rows_a_save}, {})->cells;
    const Edits last = count == 0 ? Edits(1) : save_number(count - 1).cells;
    EXPECT_EQ(column, Edits(last.begin() + 1, last.end()));
    return count;
}

/// Saves in a child process, which is killed `delay` after its acknowledgement number `awaited`.
/// Returns how many saves it acknowledged.
int save_until_killed(const std::function<Status(int)>& save, int awaited,
                      std::chrono::microseconds delay) {
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe(ends.data()), 0);
    const pid_t child = fork();
    if (child == 0) {
        for (int done = 0; save(done).has_value() && write(ends[1], "!", 1) == 1;) ++done;
        _exit(1);
    }
    close(ends[1]);
    int acknowledged = 0;
    char byte = 0;
    while (acknowledged < awaited && read(ends[0], &byte, 1) == 1) ++acknowledged;
    std::this_thread::sleep_for(delay);
    int status = 0;
    if (child > 0 && kill(child, SIGKILL) == 0) waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    while (read(ends[0], &byte, 1) == 1) ++acknowledged;
    close(ends[0]);
    return acknowledged;
}

TEST_F(WorldFiles, AKilledProcessLeavesEveryAcknowledgedSaveAndNoHalfOfOne) {
    Random random(1);
    int saved = 0;
    int torn = 0;
    // It goes on until enough kills have struck in the middle of a transaction.
    for (int round = 0; round < 30 || (torn < 10 && round < 1000); ++round) {
        std::optional<WorldFile> file;
        const auto save = [&](int done) {
            if (!file) file = open();
            return file->save(save_number(saved + done));
        };
        const int acknowledged =
            save_until_killed(save, round % 3, std::chrono::microseconds(random.below(8000)));
        torn += fs::exists(scratch / "world.sqlite-journal") ? 1 : 0;

        const int found = count_whole_saves(open());
        ASSERT_GE(found, saved + acknowledged);
        ASSERT_LE(found, saved + acknowledged + 1);
        ASSERT_EQ(sql("PRAGMA integrity_check"), "ok");
        saved = found;
    }
    EXPECT_GE(torn, 10);
}

TEST_F(WorldFiles, AProcessKilledWhileCreatingTheFileLeavesOneThatOpens) {
    for (int round = 0; round < 30; ++round) {
        path = scratch / std::to_string(round);
        const int acknowledged =
            save_until_killed([&](int done) { return open().save(save_number(done)); }, 0,
                              std::chrono::microseconds(400 * round));
        EXPECT_GE(count_whole_saves(open()), acknowledged);
        EXPECT_TRUE(WorldFile::open(path));
    }
}

TEST_F(WorldFiles, AProcessKilledWhileMigratingLeavesTheOneFormatOrTheOther) {
    const Rect row{0, 0, 3, 2};
    const fs::path first_format = TILELOOM_SOURCE_DIR "/tests/fixtures/worlds/colours-format-1.db";
    int torn = 0;
    for (int round = 0; round < 20 || (torn < 3 && round < 500); ++round) {
        path = scratch / std::to_string(round);
        fs::copy_file(first_format, path);
        const Edits edits = WorldFile::open(path)->load(row, {})->cells;
        ASSERT_EQ(edits.size(), 6U);
        // The first call only opens the file, so that the delay counts from the start of the save.
        std::optional<WorldFile> file;
        const auto save = [&](int done) {
            if (done > 0) return file->save({.entities = {{{0, 0}, {.source_id = "cat"}}}});
            file = *WorldFile::open(path);
            return Status();
        };
        save_until_killed(save, 1, std::chrono::microseconds(150 * (round % 40)));
        const bool has_journal = fs::exists(fs::path(path).concat("-journal"));

        const WorldEdits found = *WorldFile::open(path)->load(row, {});
        EXPECT_EQ(found.cells, edits);
        EXPECT_EQ(sql("PRAGMA user_version"), found.entities.empty() ? "1" : "2");
        torn += has_journal && found.entities.empty() ? 1 : 0;
    }
    EXPECT_GE(torn, 3);
}

/// While it lives, no file of this process can grow past a size.
class FullDisk {
public:
    explicit FullDisk(std::uintmax_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &limit_);
        const rlimit lower{bytes, limit_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &lower);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &limit_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit limit_{};
};

TEST_F(WorldFiles, AFullDiskFailsTheSaveKeepsTheEarlierOnesAndRecovers) {
    WorldFile file = open();
    ASSERT_TRUE(file.save(save_number(0)));
    WorldEdits large = save_number(1);
    large.cells.reserve(3000);
    for (int y = 0; y < 2000; ++y) large.cells.push_back({"ground", {1, y}, tile(1)});

    // The disk fills at each page in turn: in the journal first, and then in the file itself.
    const std::uintmax_t size = fs::file_size(path);
    for (std::uintmax_t room = 100; room < size + 30'000; room += 4096) {
        const Status saved = [&] {
            const FullDisk disk(room);
            return file.save(large);
        }();
        ASSERT_FALSE(saved);
        EXPECT_EQ(saved.error().code, ErrorCode::io);
        EXPECT_TRUE(contains(to_string(saved.error()), "world.sqlite"));
        ASSERT_EQ(count_whole_saves(open()), 1);
        ASSERT_EQ(sql("PRAGMA integrity_check"), "ok");
    }
    ASSERT_TRUE(file.save(large));
    EXPECT_EQ(count_whole_saves(open()), 2);
}

TEST_F(WorldFiles, AFullDiskUnderAWriteLargerThanTheCacheLeavesTheFileWholeByItself) {
    WorldFile file = open();
    const std::string before = contents_of(path);
    WorldEdits large;
    large.removed_entities.reserve(8000);
    for (int id = 0; id < 8000; ++id)
        large.removed_entities.push_back(std::to_string(id).append(500, 'x'));
    const FullDisk disk(1'000'000);
    ASSERT_FALSE(file.save(large));
    EXPECT_EQ(scratch.names().size(), 1U);
    EXPECT_TRUE(contents_of(path) == before);
}

TEST_F(WorldFiles, AFileReplacedWhileOpenSaysSo) {
    WorldFile file = open();
    fs::copy_file(path, scratch / "synced");
    fs::rename(scratch / "synced", path);
    EXPECT_TRUE(contains(file.save(save_number(0)).error().message, "replaced while it was open"));
}

}  // namespace
}  // namespace tileloom::testing::endless
