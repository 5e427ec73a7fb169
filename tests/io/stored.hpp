// A saved fit of format version 1: two formula masses, two members, I and p of hotqcd2014, seed 7.
#pragma once

#include "qpml/io/saved_fit.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace stored {

inline const std::string path = QPML_TESTS "/io/version-1.qpml";

inline qpml::Fit fit() { return qpml::load(path); }
inline std::string content(const std::string& file) { return qpml::read_file(file, 100); }
inline qpml::Json json(const std::string& file) { return qpml::Json::parse(content(file)); }

inline void spoil(qpml::Member& member) {
  member.failure = "it was spoiled";
  member.summary = {qpml::optim::Stop::non_finite, 3, qpml::undefined};
  member.profile = {};
}

}  // namespace stored
