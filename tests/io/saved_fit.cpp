// fit.qpml: what goes in comes out, and nothing else is believed.
#include <bit>
#include <cmath>
#include <sstream>

#include "io/stored.hpp"
#include "qpml/ensemble/curves.hpp"
#include "qpml/io/load_eos.hpp"

namespace saved_fit_test {

using namespace qpml;
namespace saved = detail::saved;

bool same_bits(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

TEST_CASE("A file of version 1 still gives the numbers that it was written with") {
  const Fit fit = stored::fit();
  CHECK(fit.model == "formula");
  CHECK(fit.species[0] == Species{"quark", 36, Statistics::fermi, 4.0 / 3, 2.0 / 9});
  CHECK(fit.constraints.at(0).steepness == infinity);
  CHECK(fit.tables[0].find(Observable::I)->size() == 55);
  CHECK(fit.options.seed == 7);
  CHECK(fit.central.summary.loss == 0.05905129225932236);
  CHECK(fit.central.parameters.at(0) == 0.95628717241565675);
  const Row row = fit.central.profile.at(0.3);
  CHECK_THAT(row.p, WithinRel(3.0768207893799171, 1e-13));
  CHECK_THAT(row.mass[1], WithinRel(0.67345047163891902, 1e-13));
  CHECK_THAT(row.eta_s, WithinRel(0.17495489116109936, 1e-13));
  CHECK(std::isnan(row.zeta_s));
  CHECK_THAT(fit.member(1).at(0.3).p, WithinRel(2.962629784193, 1e-13));
}

TEST_CASE("A file of version 1 opens whole, and gives the curves that version 1.0.0 gave") {
  const Fit fit = stored::fit();
  CHECK(fit.tables.at(0).name == "hotqcd2014");
  CHECK(fit.members.at(1).k == fit.options.k);
  CHECK(fit.agreement.at(0).observable.label == "I/T^4");

  const Scratch scratch;
  save(fit, scratch.path(""));
  CHECK(saved::read_sections(scratch.path("fit.qpml")).version == 2);
  std::istringstream lines(stored::content(QPML_TESTS "/io/version-1.csv"));
  std::vector<std::vector<std::string>> cells;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream row(line);
    cells.emplace_back();
    for (std::string cell; std::getline(row, cell, ',');) cells.back().push_back(cell);
  }
  REQUIRE(cells.size() == 4);
  for (const Fit& one : {fit, load(scratch.path(""))}) {
    const Curves now = curves(one, {0.13, 0.2345, 0.4});
    for (std::size_t c = 0; c < cells[0].size(); ++c) {
      CHECK(now.columns[c].name == cells[0][c]);
      for (std::size_t row = 0; row < 3; ++row) {
        const double then = std::stod(cells[row + 1][c]);
        const double value = now.columns[c].values[row];
        CHECK(
            (value == then || std::abs(value / then - 1) < 1e-12 || (std::isnan(value) && std::isnan(then))));
      }
    }
  }
}

TEST_CASE("A new column or a new key is no new format") {
  Fit fit = stored::fit();
  const Observable novel{.name = "novel", .label = "N/T", .title = "Something new", .over_T = 1};
  fit.observables.push_back(novel);
  saved::each_member(fit, [](Member& member) {
    member.profile.columns.insert(member.profile.columns.begin(),
                                  {"novel", false, member.profile.temperature});
  });
  saved::Sections sections = saved::encode(fit);
  sections.json.insert(sections.json.find("\"model\""), "\"later\": [1],");
  const Scratch scratch;
  const std::string path = scratch.file("later.qpml", saved::framed(sections));
  const Fit back = load(path);
  CHECK(back.observables.back().title == "Something new");
  CHECK_THAT(curves(back, {0.25})["novel_hi"][0], WithinRel(0.25, 1e-12));
  CHECK(load_eos(path).eta_s(0.25) == load_eos(stored::path).eta_s(0.25));
}

TEST_CASE("A fit comes back bit for bit") {
  Fit fit = stored::fit();
  const std::vector odd{undefined, -undefined, infinity, -infinity, -0.0, 5e-324, 1.7976931348623157e308,
                        0.1 + 0.2};
  fit.central.parameters = odd;
  fit.central.history.clear();
  for (const double loss : odd) fit.central.history.push_back({1, loss});
  stored::spoil(fit.members[0]);
  fit.tables[0].series.resize(1);
  fit.tables[0] = within(fit.tables[0], {0.2, 0.205});
  fit.tables[0].covariance = Covariance{{Observable::I}, {0.04, 0.01 / 3, 0.01 / 3, 0.05}, 200};
  fit.options = {.seed = UINT64_MAX, .anchor = Anchor{0.2, 1.6}, .range = Range{0.1, infinity}, .k = 1.0 / 3};
  fit.notes = {"a \"note\"\nin two lines: η/s"};
  fit.interrupted = true;

  const Scratch scratch;
  save(fit, scratch.path(""));
  const Fit back = load(scratch.path("fit.qpml"));
  for (std::size_t i = 0; i < odd.size(); ++i) {
    CHECK(same_bits(back.central.parameters.at(i), odd[i]));
    CHECK(same_bits(back.central.history.at(i).loss, odd[i]));
  }
  CHECK(back.tables == fit.tables);
  CHECK(back.constraints == fit.constraints);
  CHECK(back.options.seed == UINT64_MAX);
  CHECK(back.options.anchor == fit.options.anchor);
  CHECK(back.options.range == fit.options.range);
  CHECK(back.notes == fit.notes);
  CHECK(back.members[0].failure == "it was spoiled");
  CHECK(back.members[1].profile.mass == fit.members[1].profile.mass);
  CHECK((saved_bytes(back) == saved_bytes(fit)));
}

TEST_CASE("load_eos gives the central fit or a member") {
  Fit fit = stored::fit();
  CHECK(load_eos(stored::path).at(0.25) == fit.eos().at(0.25));
  CHECK(load_eos(stored::path, 1).at(0.25) == fit.eos(1).at(0.25));
  CHECK_THROWS_WITH(load_eos(stored::path, 2), says("no member 2"));
  CHECK_THROWS_WITH(load_eos(stored::path, SIZE_MAX), says("no member"));

  const Scratch scratch;
  stored::spoil(fit.members[0]);
  save(fit, scratch.path(""));
  CHECK_THROWS_AS(load_eos(scratch.path(""), 0), PhysicsError);
  CHECK(member_count(scratch.path("")) == 2);
  const auto members = load_members(scratch.path(""));
  CHECK((!members.at(0) && members.at(1)->at(0.25) == fit.eos(1).at(0.25)));
  CHECK(load_eos(scratch.path(""), 1).at(0.25) == fit.eos(1).at(0.25));
}

TEST_CASE("A cut, damaged or later file is refused") {
  const Scratch scratch;
  const std::string good = stored::content(stored::path);
  const auto refused = [&](const std::string& bytes, const std::string& cause) {
    const std::string path = scratch.file("bad.qpml", bytes);
    CHECK_THROWS_WITH(load(path), says(path) && says(cause));
    CHECK_THROWS_AS(load_eos(path), FileError);
  };
  const auto with_byte = [&](std::size_t place, char byte) {
    return std::string(good).replace(place, 1, 1, byte);
  };
  refused("", "not a saved qpml fit");
  refused("T,p\n0.2,1.6\n", "not a saved qpml fit");
  for (const std::size_t size : {std::size_t{20}, saved::header_size, good.size() / 2, good.size() - 1}) {
    refused(good.substr(0, size), "cut short");
  }
  refused(good + 'x', "damaged");
  refused(with_byte(8, 3), "format version 3");
  refused(with_byte(23, '\xff'), "promises");
  refused(with_byte(31, '\xff'), "promises");
  for (const std::size_t place : {std::size_t{35}, std::size_t{1000}, good.size() - 10}) {
    refused(with_byte(place, static_cast<char>(good[place] ^ 1)), "checksum");
  }
  CHECK_THROWS_WITH(load(scratch.path("")), says("fit.qpml: No such file"));
}

TEST_CASE("Nonsense under a right checksum is refused too") {
  const Scratch scratch;
  const saved::Sections good = saved::encode(stored::fit());
  const auto loaded = [&](const std::string& bytes) { return load(scratch.file("bad.qpml", bytes)); };
  const std::string huge_count = std::string(8, '\xff') + good.binary.substr(8);
  CHECK_THROWS_WITH(loaded(saved::framed({huge_count, good.json})), says("ends too soon"));
  CHECK_THROWS_WITH(loaded(saved::framed({"", good.json})), says("no central fit"));
  CHECK_THROWS_WITH(loaded(saved::framed({good.binary + good.binary, good.json})), says("number of members"));
  CHECK_THROWS_WITH(loaded(saved::framed({good.binary, "[]"})), says("holds no fit"));
  CHECK_THROWS_AS(loaded(saved::framed({good.binary, good.json.substr(0, 100)})), FileError);

  Fit fit = stored::fit();
  SECTION("a short column") { fit.members[1].profile.columns[0].values.pop_back(); }
  SECTION("a missing table") { fit.central.profile = {}; }
  SECTION("a missing species") { fit.species.pop_back(); }
  SECTION("a short series") { fit.tables[0].series[0].temperature.pop_back(); }
  CHECK_THROWS_WITH(loaded(saved_bytes(fit)), says("is damaged"));
}

}  // namespace saved_fit_test
