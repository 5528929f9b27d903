"""GAN's four generations, also spoken by Monster Go and the MoYu AI 2023."""
