#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include <tileloom/core/numbers.hpp>
#include <tileloom/core/random.hpp>

namespace tileloom::testing {
namespace {

void expect_like_the_standard(const std::string& text) {
    const char* const end = text.data() + text.size();
    double ours = 7;
    double theirs = 7;
    const auto got = read_decimal(text.data(), end, ours);
    const auto wanted = std::from_chars(text.data(), end, theirs);
    EXPECT_EQ(got.ec, wanted.ec) << text;
    EXPECT_EQ(got.ptr - text.data(), wanted.ptr - text.data()) << text;
    if (std::isnan(theirs)) {
        EXPECT_TRUE(std::isnan(ours)) << text;
    } else {
        EXPECT_EQ(std::bit_cast<std::uint64_t>(ours), std::bit_cast<std::uint64_t>(theirs)) << text;
    }
}

TEST(ReadDecimal, AgreesWithFromChars) {
    for (const char* text :
         {"", "-0", "inf", "-Infinity", "info", "nan", "none", "0x10", "+1", " 1", "1e999",
          "1e-999", "0e99999999999999999999", "0.1000000000000000055511", "1.7976931348623157e308",
          "1.7976931348623159e308", "9007199254740993.0000000000000000001", "nan(1)"})
        expect_like_the_standard(text);
    Random random(1);
    for (int round = 0; round < 20'000; ++round) {
        std::string text(random.below(9), ' ');
        for (char& letter : text) letter = "00123456789..e-+ "[random.below(17)];
        // Libraries disagree on whether the tiniest numbers are in range.
        if (text.find("e-3") == std::string::npos) expect_like_the_standard(text);
    }
}

}  // namespace
}  // namespace tileloom::testing
