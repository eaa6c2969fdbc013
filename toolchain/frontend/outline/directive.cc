#include "frontend/outline/directive.hpp"

namespace oclcc::outline {
namespace {

constexpr StringLiteral acc_names =
    "parallel loop,kernels loop,serial loop,parallel,kernels,serial,loop,data,enter data,"
    "exit data,host_data,update,declare,routine,atomic,wait,cache,init,shutdown,set";
constexpr StringLiteral omp_names =
    "target data,target enter data,target exit data,target update,declare target,declare,threadprivate,requires,"
    "allocate,atomic,critical,ordered,barrier,flush,single,master,masked,sections,section,taskwait,taskyield,taskgroup,"
    "taskloop simd,taskloop,task";
/// In the order in which a combined directive has them.
constexpr StringLiteral omp_words = "target,teams,distribute,parallel,do,loop,simd,workshare,sections";
constexpr StringLiteral variable_clauses =
    "copy,copyin,copyout,create,present,no_create,delete,self,host,device,use_device,use_device_ptr,use_device_addr,"
    "map,"
    "to,from,private,firstprivate,lastprivate,reduction,is_device_ptr,has_device_addr";
constexpr StringLiteral other_clauses =
    "deviceptr,attach,detach,device_resident,link,enter,finalize,if_present,if,async,wait,num_gangs,num_workers,"
    "vector_length,device_type,dtype,device_num,default_async,default,collapse,tile,gang,worker,vector,seq,independent,"
    "auto,nohost,bind,defaultmap,nowait,depend,num_teams,thread_limit,num_threads,shared,schedule,dist_schedule,"
    "proc_bind,order,ordered,linear,safelen,simdlen,aligned,nontemporal,read,write,update,capture,compare,seq_cst,acq_"
    "rel,"
    "acquire,release,relaxed,hint,weak,fail,unified_shared_memory,unified_address,atomic_default_mem_order,"
    "dynamic_allocators,initializer";

std::string without_blanks(StringRef text) {
  std::string packed;
  char quote = 0;
  for (const char character : text) {
    if (character == quote || (!quote && (character == '\'' || character == '"'))) quote = quote ? 0 : character;
    if (quote || !isSpace(character)) packed += character;
  }
  return packed;
}

/// Takes the longest of the names that the text starts with.
StringRef take_name(StringRef &text, const Twine &names, std::string &storage) {
  storage = names.str();
  StringRef longest;
  for (const StringRef name : split(storage, ','))
    if (name.size() > longest.size() && text.starts_with(without_blanks(name))) longest = name;
  text = text.drop_front(without_blanks(longest).size());
  return longest;
}

std::string take_name(StringRef &text, const Twine &names) {
  std::string storage;
  return take_name(text, names, storage).str();
}

Clause take_arguments(StringRef &text, const std::string &name) {
  Clause clause{name, "", {}, {}};
  if (!text.consume_front("(")) return clause;
  const SmallVector<StringRef> halves = split_list(text, ':');
  if (halves.size() > 1) text = text.drop_front((clause.modifier = halves[0]).size() + 1);
  for (const StringRef item : split_list(text, ',', &text))
    if (!item.empty()) clause.items.push_back(item.str());
  return clause;
}

} // namespace

SmallVector<StringRef> split_list(StringRef text, char separator, StringRef *rest) {
  SmallVector<StringRef> parts;
  size_t start = 0, at = 0;
  char quote = 0;
  for (int depth = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (character == quote || (!quote && (character == '\'' || character == '"'))) quote = quote ? 0 : character;
    if (quote) continue;
    depth += is_contained({'(', '['}, character) - is_contained({')', ']'}, character);
    if (depth < 0) break;
    if (depth == 0 && character == separator) parts.push_back(text.slice(std::exchange(start, at + 1), at));
  }
  parts.push_back(text.slice(start, at));
  if (rest) *rest = text.substr(at + 1);
  return parts;
}

bool Clause::lists_variables() const { return is_contained(split(variable_clauses, ','), name); }

Directive::Directive(StringRef line) : text(line), is_acc(line.starts_with("!$acc")) {
  const std::string packed = without_blanks(line.drop_front(5));
  StringRef rest = packed;
  is_end = rest.consume_front("end");
  name = take_name(rest, is_acc ? acc_names : omp_names);
  if (name.empty() && !is_acc)
    for (const StringRef word : split(omp_words, ','))
      if (rest.consume_front(word)) name += (name.empty() ? "" : " ") + word.str();
  if (rest.starts_with("(")) clauses.push_back(take_arguments(rest, ""));
  while (!(rest = rest.ltrim(',')).empty() && unknown_clause.empty()) {
    if (!rest.consume_front("present_or_") && (rest.starts_with("pcopy") || rest.starts_with("pcreate")))
      rest = rest.drop_front();
    const std::string clause = take_name(rest, variable_clauses + "," + other_clauses);
    if (clause.empty()) unknown_clause = rest.take_until([](char one) { return one == '('; });
    // Only OpenACC's `update` has a list of variables in these two.
    const bool is_list = (clause != "device" && clause != "self") || (is_acc && name == "update");
    clauses.push_back(take_arguments(rest, is_list ? clause : clause == "self" ? "on_host" : "device_num"));
  }
}

const Clause *Directive::find(StringRef clause) const {
  const auto found = find_if(clauses, [&](const Clause &one) { return one.name == clause; });
  return found == clauses.end() ? nullptr : &*found;
}

std::string Directive::value(StringRef clause, StringRef otherwise) const {
  const Clause *found = find(clause);
  return found && !found->items.empty() ? found->items.back() : otherwise.str();
}

bool Directive::is_declarative() const {
  return is_contained({"declare", "declare target", "routine", "threadprivate", "requires", "allocate"},
                      StringRef(name));
}

bool Directive::computes() const {
  return !is_end && (is_acc ? has_word("parallel") || has_word("kernels") || has_word("serial")
                            : has_word("target") && !has_word("data") && !has_word("update") && !has_word("declare"));
}

bool Directive::is_for_loop() const {
  return !is_end && any_of(std::array{"loop", "do", "distribute", "simd", "taskloop"},
                           [&](const char *word) { return has_word(word); });
}

} // namespace oclcc::outline
