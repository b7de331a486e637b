// TensorFlow's own build generates this header.
#pragma once

#define TF_OPTION_REGISTRATION_V2() 0
