#include <gtest/gtest.h>

#include <tileloom/formats/images.hpp>

namespace tileloom::testing {
namespace {

using namespace std::string_literals;

void expect_whole_file_needed(const std::string& file, Size size, Color color) {
    EXPECT_EQ(*measure_image(file), size);
    const auto image = decode_image(file);
    ASSERT_TRUE(image) << image.error().message;
    EXPECT_TRUE(*image == Image(size, color));
    for (std::size_t length = 0; length < file.size(); ++length)
        EXPECT_FALSE(decode_image(file.substr(0, length))) << length;
}

TEST(Decoding, ATargaCutAtAnyLengthIsAnError) {
    const std::string header = "\0\0\2\0\0\0\0\0\0\0\0\0\x28\0\3\0\x18\0"s;
    expect_whole_file_needed(header + std::string(40 * 3 * 3, '\x40'), {40, 3}, {64, 64, 64, 255});
}

TEST(Decoding, ABitmapCutAtAnyLengthIsAnError) {
    const std::string header =
        "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x08\0\0\0\xfa\xff\xff\xff\1\0\x18\0"s +
        std::string(24, '\0');
    expect_whole_file_needed(header + std::string(8 * 6 * 3, '\x40'), {8, 6}, {64, 64, 64, 255});
}

}  // namespace
}  // namespace tileloom::testing
