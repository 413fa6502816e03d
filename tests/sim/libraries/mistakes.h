// A program here prints "ok" unless its argument names one of the mistakes that it can make.
// A comment `<- name: kind` marks the line that the first finding must then be at.
#pragma once

#include <cstring>

inline const char* chosen_mistake = "";

inline void choose_mistake(int count, char** arguments) {
  if (count > 1) chosen_mistake = arguments[1];
}

inline bool makes(const char* mistake) { return std::strcmp(chosen_mistake, mistake) == 0; }
