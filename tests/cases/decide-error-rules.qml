// error short chances 0.9 both conditions selectedOutlet odd numOutlets below negative

Decide { id: short; chances: [0.3, 0.6] }
Decide { id: twice; conditions: ["true"]; selectedOutlet: 0 }
Decide { id: odd; chances: [0.5, 0.5]; numOutlets: 3 }
Decide { id: below; chances: [1.5, -0.5] }
