// The population functions are reserved.
// error census COUNT populations available

Steering { id: steering0; duration: 1 }
Number { id: one; value: 1 }
Function { id: census; code: 'M[0]=COUNT("sheep")' }
Wire { from: one.measureValue; to: census.parameters[0] }
