// Checks the expressions that build data, and those that reach into records.
#pragma once

#include "typing/expression.hpp"

namespace mincc::typing {

ExprId check_tuple(const Goal& goal, const syntax::Tuple& tuple);
ExprId check_construct(const Goal& goal, const syntax::Construct& construct);
ExprId check_list(const Goal& goal, const syntax::List& list);
ExprId check_array(const Goal& goal, const syntax::Array& array);
ExprId check_record(const Goal& goal, const syntax::Record& record);
ExprId check_field_access(const Goal& goal, const syntax::FieldAccess& access);

}  // namespace mincc::typing
