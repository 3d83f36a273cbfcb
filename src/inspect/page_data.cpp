// A line is [text, begin, end], where the span is [0, 0] unless it is in one of the user's files. Most passes
// leave most of a program alone, so equal lines are stored once, and so are equal sections.
#include "inspect/page_data.hpp"

#include <boost/functional/hash.hpp>
#include <nlohmann/json.hpp>
#include <unordered_map>

namespace mincc::inspect {
namespace {

using Json = nlohmann::json;
using machine::FunctionView;

/// Numbers keys in the order that they are first seen.
template <class Key>
struct Numbering {
  std::unordered_map<Key, std::size_t, boost::hash<Key>> numbers;
  Json keys = Json::array();

  std::size_t operator()(const Key& key) {
    const auto [entry, is_new] = numbers.try_emplace(key, numbers.size());
    if (is_new) keys.push_back(key);
    return entry->second;
  }
};

/// Each byte as the character of that number. Locations count bytes, and a comment may be in any encoding.
std::string bytes_as_characters(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80) text += static_cast<char>(0xC0 | byte >> 6);
    text += static_cast<char>(byte & (byte >= 0x80 ? 0xBF : 0x7F));
  }
  return text;
}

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
      page["steps"].push_back({{"stage", stage}, {"pass", pass}, {"sections", sections(listing)}});
    for (std::size_t index = 0; index < layouts.size(); ++index)
      page["functions"].push_back(function(recording.functions[index], layouts[index]));
    page["lines"] = std::move(lines_.keys);
    page["sections"] = std::move(sections_.keys);
    return page;
  }

 private:
  std::size_t line(std::string_view text, Location location) {
    if (!location || sources_.file(location).is_library) location = {};
    return lines_({text, location.begin, location.end});
  }

  /// Cuts a listing into sections, each of them [title, lines].
  std::vector<std::size_t> sections(const Listing& listing) {
    const std::string_view text = listing.text;
    auto mark = listing.marks.begin();
    auto section = listing.sections.begin();
    std::vector<std::size_t> result, lines;
    std::string_view title;
    const auto close_section = [&] {
      if (!lines.empty()) result.push_back(sections_({title, std::exchange(lines, {})}));
    };
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
      end = std::min(text.find('\n', begin), text.size());
      for (; section != listing.sections.end() && section->offset <= end; ++section) {
        close_section();
        title = section->title;
      }
      Location location;
      for (; mark != listing.marks.end() && mark->offset <= end; ++mark) location = mark->location;
      if (end > begin) lines.push_back(line(text.substr(begin, end - begin), location));
    }
    close_section();
    return result;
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
  Numbering<std::tuple<std::string_view, std::uint32_t, std::uint32_t>> lines_;
  Numbering<std::tuple<std::string_view, std::vector<std::size_t>>> sections_;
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
