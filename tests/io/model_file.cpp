// Models described in JSON.
#include "qpml/io/model_file.hpp"
#include "qpml/model/formulas.hpp"

#include "support/catch.hpp"

namespace model_file_test {

using namespace qpml;

/// Species a and b, with `more` keys for b and `rest` at the top.
Model model_with(const std::string& more, const std::string& rest = "") {
  return parse_model(text(R"({"species": [{"name": "a", "degeneracy": 8, "statistics": "bose"},
                                          {"name": "b", "degeneracy": 1.5, "statistics": "fermi")",
                          more, "}]", rest, "}"),
                     "model.json");
}

Model constrained(const std::string& keys) { return model_with("", R"(, "constraints": [{)" + keys + "}]"); }

/// At m_a = 3 and m_b = 2.
double deviation(const Model& model) {
  ad::Tape<double> tape;
  const Laws laws = fitting::laws_of(model, {});
  Medium medium(laws);
  const Field one = tape.constant(1.0);
  medium.reset(one, 0, one);
  for (const double mass : {3, 2}) medium.add(mass * one, one, one);
  return fitting::deviation_of(model, model.constraints().at(0))(medium).item();
}

TEST_CASE("A model file gives species, masses, a coupling and a limit") {
  const Model model = model_with(R"(, "casimir": 3, "charge_squared": 0.25, "network": {"width": 8})",
                                 R"(, "coupling": {"g2": {"b": 2, "a": 0.5}, "k": 4}, "ideal_limit": 1.75)");
  CHECK(model.name == "model.json");
  CHECK(model.species().at(1) == Species{"b", 1.5, Statistics::fermi, 3, 0.25});
  CHECK(model.masses()[0].any_shape());
  CHECK(model.masses()[1].networks().at(0).width == 8);
  CHECK(model.masses()[1].networks().at(0).blocks == 7);
  CHECK(model.coupling({0.5, {1, 2}}) == 0.5 * 4 + 2 * 16);
  CHECK(model.k.regular == 4);
  CHECK(model.ideal_limit == 1.75);
  CHECK(model_with(R"(, "mass": 1.5)").masses()[1].unknowns() == 0);
  CHECK(!model_with("").coupling);
}

TEST_CASE("A model file's constraints are ratios or differences, with one side or two") {
  const Model ratio = constrained(R"("ratio": ["a", "b"], "equal": 2, "width": 0.2, "above": 1.6)");
  CHECK(ratio.constraints()[0].softness ==
        Softness{.width = 0.2, .above = 1.6, .name = "m_a/m_b = 2", .observable = "m_a/m_b", .value = 2});
  CHECK(deviation(ratio) == -0.5);
  const Model floor = constrained(R"("difference": ["b", "a"], "at_least": 0.25, "width": 0.1)");
  CHECK(floor.constraints()[0].softness ==
        Softness{.width = 0.1, .bound = Bound::at_least, .name = "m_b - m_a >= 0.25 GeV"});
  CHECK(deviation(floor) == -1.25);
  CHECK(constrained(R"("ratio": ["a", "b"], "at_most": 1, "width": 1)").constraints()[0].softness.bound ==
        Bound::at_most);
}

TEST_CASE("What is wrong in a model file is refused by name") {
  CHECK_THROWS_WITH(model_with(R"(, "colour": 3)"), says("model.json: unknown key 'species[1].colour'"));
  CHECK_THROWS_WITH(model_with(R"(, "degeneracy": 3)"), says("'degeneracy' is given twice"));
  CHECK_THROWS_WITH(model_with(R"(, "casimir": "3")"), says("species[1].casimir must be a number"));
  CHECK_THROWS_WITH(model_with(R"(, "casimir": -1)"), says("Casimir of 'b'"));
  CHECK_THROWS_WITH(model_with(R"(, "casimir": 1e999)"), says("overflow"));
  CHECK_THROWS_WITH(model_with(R"(, "mass": "nan")"), says("mass of 'b'"));
  CHECK_THROWS_WITH(model_with(R"(, "mass": 1, "network": {})"), says("both a mass and a network"));
  CHECK_THROWS_WITH(model_with(R"(, "network": {"width": 0})"), says("width of 'b'"));
  CHECK_THROWS_WITH(model_with(R"(, "network": {"width": 8.5})"),
                    says("network.width must be a whole number"));
  CHECK_THROWS_WITH(model_with(R"(, "network": {"blocks": 4294967297})"),
                    says("network.blocks must be a whole"));
  CHECK_THROWS_WITH(model_with(R"(}, {"name": "c", "statistics": "bose")"),
                    says("'species[2].degeneracy' is missing"));
  CHECK_THROWS_WITH(model_with(R"(}, {"name": "c", "degeneracy": 1, "statistics": "anyon")"),
                    says("one of bose"));
  CHECK_THROWS_WITH(model_with(R"(}, {"name": "a_lo", "degeneracy": 1, "statistics": "bose")"), says("a_lo"));
  CHECK_THROWS_WITH(model_with("", R"(, "ideal_limit": 0)"), says("ideal_limit"));
  CHECK_THROWS_WITH(model_with("", R"(, "coupling": {"g2": {"c": 1}, "k": 1})"),
                    says("no species named 'c'"));
  CHECK_THROWS_WITH(model_with("", R"(, "coupling": {"g2": {}, "k": 1})"), says("coupling.g2"));
  CHECK_THROWS_WITH(model_with("", R"(, "coupling": {"g2": {"a": 1}, "k": 0})"), says("coupling.k"));

  CHECK_THROWS_WITH(constrained(R"("equal": 2, "width": 1)"), says("constraints[0] needs either ratio or"));
  CHECK_THROWS_WITH(constrained(R"("ratio": ["a", "b"], "width": 1)"), says("exactly one of equal"));
  CHECK_THROWS_WITH(constrained(R"("ratio": ["a", "a"], "equal": 2, "width": 1)"),
                    says("two different species"));
  CHECK_THROWS_WITH(constrained(R"("ratio": ["a", "b"], "equal": -2, "width": 1)"),
                    says("constraints[0].equal"));
  CHECK_THROWS_WITH(constrained(R"("ratio": ["a", "b"], "equal": 2, "width": 0)"), says("width of m_a/m_b"));

  CHECK_THROWS_WITH(parse_model(R"({"species": []})", "m"), says("at least one"));
  CHECK_THROWS_WITH(parse_model("[]", "m"), says("must be an object"));
  CHECK_THROWS_WITH(parse_model("{\n\"species\": [,", "m"), says("line 2"));
  CHECK_THROWS_WITH(parse_model(std::string(100'000, '['), "m"), says("nested"));
}

}  // namespace model_file_test
