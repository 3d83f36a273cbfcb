#include "driver/schedule.hpp"

#include <catch2/catch.hpp>

using namespace mincc::driver;

namespace {

const std::vector<PassLabel> labels = {
    {1, "fold", "folds"}, {2, "inline", "inlines"}, {2, "fold", ""}, {0, "lower", "lowers"}};
using Positions = std::vector<std::size_t>;

}  // namespace

TEST_CASE("a level runs the passes up to it") {
  CHECK(choose_passes(labels, {.level = 0}) == Positions{3});
  CHECK(choose_passes(labels, {.level = 1}) == Positions{0, 3});
  CHECK(choose_passes(labels, {.level = 2}) == Positions{0, 1, 2, 3});
}

TEST_CASE("a disabled pass is left out each time") {
  CHECK(choose_passes(labels, {.disabled_passes = {"fold"}}) == Positions{1, 3});
}

TEST_CASE("chosen passes run in the order given, after those that always run") {
  CHECK(choose_passes(labels, {.passes = Words{"inline", "fold", "inline"}}) == Positions{3, 1, 0, 1});
}

TEST_CASE("only a pass that exists and is optional can be named") {
  CHECK_NOTHROW(check_pass_names({labels}, {.disabled_passes = {"fold"}, .dump_after = {"lower", "all"}}));
  CHECK_THROWS_WITH(check_pass_names({labels}, {.passes = Words{"polish"}}), Catch::Contains("no pass"));
  CHECK_THROWS_WITH(check_pass_names({labels}, {.disabled_passes = {"lower"}}), Catch::Contains("always"));
}
