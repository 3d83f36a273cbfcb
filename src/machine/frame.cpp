// Shrink-wrapping: the frame is open only on the paths that need it.
//     open;  if n < 2 { close; return n };  call ...     becomes     if n < 2 { return n };  open;  call ...
// A block needs the frame if it calls or touches a slot. The frame stays open from one such block to the
// next, so no path opens it twice and no loop opens it on every turn. Needs the critical edges split.
#include "machine/frame.hpp"

#include "machine/reach.hpp"

namespace mincc::machine {
namespace {

bool needs_frame(const Code& code, const Instruction& instruction) {
  return instruction.kind == Kind::Call ||
         std::ranges::any_of(instruction.operands, [&](const Operand& it) { return code.in_slot(it); });
}

IdSet<Label> framed_blocks(const Code& code) {
  IdSet<Label> needy(code.blocks.size());
  for (const Label label : code.labels())
    for (const Instruction& instruction : code[label].instructions)
      if (needs_frame(code, instruction)) needy.insert(label);
  const auto is_needy = [&](Label label) { return needy.contains(label); };
  const IdSet<Label> after = reachable(code.function, Direction::Forward, is_needy);
  const IdSet<Label> before = reachable(code.function, Direction::Backward, is_needy);

  IdSet<Label> framed(code.blocks.size());
  const auto is_framed = [&](Label label) { return framed.contains(label); };
  for (const Label label : code.labels()) {
    // Where every way in has the frame, closing it later takes fewer instructions.
    if (after.contains(label) &&
        (before.contains(label) || std::ranges::all_of(code.function[label].predecessors, is_framed)))
      framed.insert(label);
  }
  return framed;
}

/// Without a frame, nothing will read a slot again.
void forget_slots(Code& code, Label label) {
  for (const Instruction& instruction : code[label].instructions)
    if (instruction.stack_map) code.stack_maps[instruction.stack_map].in_slots.clear();
}

Instruction switch_frame(bool opens) { return {opens ? Kind::OpenFrame : Kind::CloseFrame}; }

}  // namespace

void place_frame(Code& code) {
  const IdSet<Label> framed = framed_blocks(code);
  for (const Label label : code.labels()) {
    const blocks::Block& block = code.function[label];
    std::vector<Instruction>& instructions = code[label].instructions;
    const bool has_frame = framed.contains(label);
    if (!has_frame) forget_slots(code, label);

    // On the way to a join the frame changes before the jump, and on any other edge after it.
    const bool is_join = block.predecessors.size() > 1;
    code[label].starts_with_frame =
        label != blocks::entry && framed.contains(is_join ? label : block.predecessors.front());
    if (code[label].starts_with_frame != has_frame)
      instructions.insert(instructions.begin(), switch_frame(has_frame));

    const blocks::Exit& exit = block.exit;
    if (exit.kind == blocks::ExitKind::Ret || exit.kind == blocks::ExitKind::TailCall) {
      if (has_frame) instructions.insert(instructions.end() - 1, switch_frame(false));
    } else if (exit.targets.size() == 1 && code.function[exit.targets[0]].predecessors.size() > 1) {
      if (framed.contains(exit.targets[0]) != has_frame) instructions.push_back(switch_frame(!has_frame));
    }
  }
}

void drop_empty_frame(Code& code, const FrameRules& rules) {
  if (frame_bytes(code, rules, true) != frame_bytes(code, rules, false)) return;
  for (Block& block : code.blocks)
    std::erase_if(block.instructions, [](const Instruction& it) {
      return it.kind == Kind::OpenFrame || it.kind == Kind::CloseFrame;
    });
}

std::int64_t frame_bytes(const Code& code, const FrameRules& rules, bool is_open) {
  if (!is_open) return rules.link_register < 0 ? ir::word_bytes : 0;
  const std::int64_t bytes = (std::int64_t{code.slot_count} + 1) * ir::word_bytes;
  return (bytes + rules.alignment - 1) / rules.alignment * rules.alignment;
}

}  // namespace mincc::machine
