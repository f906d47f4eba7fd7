// confidence is the chance of a miss, so 0.95 is almost surely a slip for 0.05.
// warning wait 5% 0.05

Statistics { id: wait; confidence: 0.95 }
