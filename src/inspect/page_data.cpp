// A line is [text, begin, end], where the span is [0, 0] unless it is in one of the user's files, and a
// section is [title, lines]. Most passes leave most of a program alone, so equal lines and sections are
// stored once.
#include "inspect/page_data.hpp"

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "inspect/listing_parts.hpp"

namespace mincc::inspect {
namespace {

using Json = nlohmann::json;
using machine::FunctionView;

/// Each byte as the character of that number. Locations count bytes, and a comment may be in any encoding.
std::string bytes_as_characters(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80) text += static_cast<char>(0xC0 | byte >> 6);
    text += static_cast<char>(byte & (byte >= 0x80 ? 0xBF : 0x7F));
  }
  return text;
}

using LineKey = std::tuple<std::string_view, std::uint32_t, std::uint32_t>;
struct HashLine {
  std::size_t operator()(const LineKey& line) const {
    return std::hash<std::string_view>()(std::get<0>(line)) + std::get<1>(line);
  }
};

class Encoder {
 public:
  explicit Encoder(const Sources& sources) : sources_(sources) {}

  Json encode(const Recording& recording, const std::vector<Layout>& layouts) {
    Json page = {{"target", recording.target}};
    for (const char* list : {"files", "types", "remarks", "steps", "functions"}) page[list] = Json::array();
    for (const SourceFile& file : sources_.files())
      if (!file.is_library)
        page["files"].push_back(
            {{"path", file.path}, {"start", file.start}, {"bytes", bytes_as_characters(file.text)}});
    for (const auto& [location, type] : recording.types) page["types"].push_back(line(type, location));
    for (const auto& [location, message] : recording.remarks)
      page["remarks"].push_back(line(message, location));
    for (const auto& [stage, pass, listing] : recording.steps)
      page["steps"].push_back({{"stage", stage}, {"pass", pass}, {"sections", sections(*listing)}});
    for (std::size_t index = 0; index < layouts.size(); ++index)
      page["functions"].push_back(function(recording.functions[index], layouts[index]));
    page["lines"] = std::move(lines_);
    page["sections"] = std::move(sections_);
    return page;
  }

 private:
  std::size_t line(std::string_view text, Location location) {
    if (!location || sources_.file(location).is_library) location = {};
    const auto [known, is_new] =
        line_numbers_.try_emplace({text, location.begin, location.end}, lines_.size());
    if (is_new) lines_.push_back(known->first);
    return known->second;
  }

  std::vector<std::size_t> sections(const Listing& listing) {
    std::vector<std::size_t> numbers;
    for (const ListingPart& part : parts_of(listing)) {
      const auto [known, is_new] = section_numbers_.try_emplace(part.text, sections_.size());
      if (is_new) sections_.push_back(Json::array({part.title, lines(part)}));
      numbers.push_back(known->second);
    }
    return numbers;
  }

  std::vector<std::size_t> lines(const ListingPart& part) {
    std::vector<std::size_t> numbers;
    auto mark = part.marks.begin();
    for (std::size_t begin = 0, end = 0; begin < part.text.size(); begin = end + 1) {
      end = std::min(part.text.find('\n', begin), part.text.size());
      Location location;
      for (; mark != part.marks.end() && mark->offset <= part.offset + end; ++mark) location = mark->location;
      if (end > begin) numbers.push_back(line(part.text.substr(begin, end - begin), location));
    }
    return numbers;
  }

  Json block(const FunctionView::Block& block) {
    Json instructions = Json::array();
    for (const auto& [text, location, defined, used, last_uses] : block.selected)
      instructions.push_back(Json::array({line(text, location), defined, used}));
    return {{"liveOut", block.live_out}, {"instructions", std::move(instructions)}};
  }

  Json function(const FunctionView& function, const Layout& layout) {
    Json values = Json::array(), blocks = Json::array();
    for (const auto& value : function.values)
      values.push_back(Json::array({value.name, value.first_register, value.slot}));
    for (const FunctionView::Block& each : function.blocks) {
      blocks.push_back(block(each));
      blocks.back()["liveIn"] = each.live_in;
    }
    return {{"name", line(function.name, function.location)},
            {"values", std::move(values)},
            {"blocks", std::move(blocks)},
            {"flowLayout", layout.control_flow},
            {"valueLayout", layout.interference},
            {"interferences", layout.interferences}};
  }

  const Sources& sources_;
  Json lines_ = Json::array(), sections_ = Json::array();
  std::unordered_map<LineKey, std::size_t, HashLine> line_numbers_;
  std::unordered_map<std::string_view, std::size_t> section_numbers_;  ///< by text
};

}  // namespace

std::string page_data(const Recording& recording, const Sources& sources, const Graphviz& graphviz) {
  const Json page = Encoder(sources).encode(recording, lay_out(recording.functions, graphviz));
  std::string text;
  for (const char character : page.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (character == '<')
      text += "\\u003c";
    else
      text += character;
  }
  return text;
}

}  // namespace mincc::inspect
