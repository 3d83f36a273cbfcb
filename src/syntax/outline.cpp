#include "syntax/outline.hpp"

#include <algorithm>

namespace mincc::syntax {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t deepest_indent = 60;  ///< keeps the text linear in the size of a very deep tree

}  // namespace

void Outline::open() {
  open_lists_.push_back(pieces_.size());
  pieces_.push_back({Piece::Kind::Open, "", flat_width_});
  flat_width_ += 2;
}

void Outline::close() {
  std::size_t& width = pieces_[open_lists_.back()].width;
  width = flat_width_ - width;
  open_lists_.pop_back();
  pieces_.push_back({Piece::Kind::Close});
}

void Outline::word(std::string_view text) {
  if (text.empty()) return;
  pieces_.push_back({Piece::Kind::Word, std::string(text)});
  flat_width_ += text.size() + 1;
}

std::string Outline::text() const {
  struct OpenList {
    bool fits;
    bool is_broken = false;  ///< some part of it has started a line, so all the later ones do
  };
  std::vector<OpenList> lists{{false, true}};
  std::string text;
  bool follows_open = true;
  for (const Piece& piece : pieces_) {
    if (piece.kind == Piece::Kind::Close) {
      text += ')';
      lists.pop_back();
      follows_open = false;
      continue;
    }
    const bool opens = piece.kind == Piece::Kind::Open;
    const std::size_t indent = std::min(2 * (lists.size() - 1), deepest_indent);
    OpenList& list = lists.back();
    list.is_broken |= opens && !list.fits;
    if (!follows_open) text += list.is_broken ? '\n' + std::string(indent, ' ') : " ";
    text += opens ? "(" : piece.word;
    if (opens) lists.push_back({list.fits || indent + piece.width <= line_width});
    follows_open = opens;
  }
  return text.empty() ? text : text + '\n';
}

}  // namespace mincc::syntax
