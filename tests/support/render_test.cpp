#include "support/render.hpp"

#include <catch2/catch.hpp>

using namespace mincc;

namespace {

/// An error at the first place where `culprit` stands in `text`.
std::string blame(const std::string& text, const std::string& culprit, Colour colour = Colour::Off) {
  Sources sources;
  const auto begin = static_cast<std::uint32_t>(sources.add("a.ml", text).start + text.find(culprit));
  return render({{begin, static_cast<std::uint32_t>(begin + culprit.size())}, "bad"}, sources, colour);
}

}  // namespace

TEST_CASE("the underline lines up after wide characters and tabs") {
  CHECK(blame("\"日本\" ^ x", "x") == "a.ml:1:8: error: bad\n    1 | \"日本\" ^ x\n      |          ^\n");
  CHECK(blame("a\r\n\txy\r\n", "xy") == "a.ml:2:2: error: bad\n    2 |         xy\n      |         ^^\n");
  CHECK(blame("\xef\xbb\xbfx", "x") == "a.ml:1:1: error: bad\n    1 | x\n      | ^\n");
}

TEST_CASE("bytes that are not printable UTF-8 never reach the terminal") {
  CHECK(blame("\xa4\xa2\x1b x", "x") ==
        "a.ml:1:5: error: bad\n    1 | \uFFFD\uFFFD\uFFFD x\n      |     ^\n");
}

TEST_CASE("a span of several lines is underlined on each") {
  CHECK(blame("f (a\n  b) c", "(a\n  b)") ==
        "a.ml:1:3: error: bad\n    1 | f (a\n      |   ^^\n    2 |   b) c\n      |   ^^\n");
}

TEST_CASE("a very long line is cut around the span") {
  const std::string padding(100'000, 'a');
  const std::string text = blame(padding + " x " + padding, "x");
  CHECK(text.size() < 600);
  CHECK_THAT(text, Catch::Contains("a x a"));
}

TEST_CASE("colour appears only when asked for") {
  CHECK_THAT(blame("x", "x", Colour::On), Catch::Contains("\x1b[1;31merror:\x1b[0m"));
}

TEST_CASE("notes and hints follow, with or without a location") {
  const Diagnostic warning{{}, "odd", {{{}, "because"}}, {"try this"}, Diagnostic::Severity::Warning};
  CHECK(render(warning, Sources()) == "warning: odd\nnote: because\nhint: try this\n");
}
